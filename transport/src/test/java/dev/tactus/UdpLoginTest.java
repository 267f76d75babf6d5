package dev.tactus;

import static dev.tactus.rig.LoopbackMatch.SETTINGS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.platform.KeyOwner;
import dev.tactus.internal.secure.DerivedKeys;
import dev.tactus.match.Admission.Verdict;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Offline;
import dev.tactus.match.ServerOptions;
import dev.tactus.rig.Await;
import dev.tactus.rig.CommandDigestGame;
import dev.tactus.rig.LoopbackMatch;
import dev.tactus.rig.TestResources;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Keys, tokens and admission checks over real sockets. */
class UdpLoginTest {
    @RegisterExtension
    final TestResources resources = new TestResources();

    @Test
    void aPlayerAndAServerKeepTheirDefaultKeys() {
        LoopbackMatch match = resources.own(new LoopbackMatch(SETTINGS));
        match.join("Bob");
        Client<CommandDigestGame> ann = match.join("Ann");
        Client<CommandDigestGame> copy = match.join("Ann");
        match.leave(ann);

        assertThat(List.of(copy.player(), match.join("Ann").player())).containsExactly(2, 1);
        assertThat(copy.serverFingerprint())
                .contains(resources.own(new LoopbackMatch(SETTINGS)).server.fingerprint());
    }

    @Test
    void aTokenGoesOnlyToAPinnedServer() {
        List<byte[]> tokens = new CopyOnWriteArrayList<>();
        LoopbackMatch match =
                resources.own(new LoopbackMatch(ServerOptions.of(SETTINGS).withAdmission(request -> {
                    tokens.add(request.token());
                    return CompletableFuture.completedFuture(Verdict.admit());
                })));
        ClientOptions ann = ClientOptions.named("Ann").withToken(new byte[] {7});

        Client<CommandDigestGame> unpinned = settled(match, ann);
        assertThat(unpinned.status().reason()).isEqualTo(Reason.WRONG_SERVER_KEY);
        assertThat(unpinned.status().message()).contains("server.fingerprint", match.server.fingerprint());
        assertThat(tokens).isEmpty();

        Client<CommandDigestGame> pinned = settled(
                match, ann.withSettings(SETTINGS.with(Settings.SERVER_FINGERPRINT, unpinned.serverFingerprint())));
        assertThat(tokens).containsExactly(new byte[] {7});
        assertThat(pinned.fingerprint())
                .as("a client that has ended frees its key")
                .isEqualTo(unpinned.fingerprint());
    }

    @Test
    void workingOutAnOfflineKeyDoesNotMakeAStrangerThatPlayer() {
        Offline<CommandDigestGame> offline =
                resources.own(Tactus.offline(CommandDigestGame.GAME, ServerOptions.of(SETTINGS)));
        String ann = offline.join(ClientOptions.named("Ann")).fingerprint();
        byte[] key = new DerivedKeys()
                .lease(new KeyOwner(CommandDigestGame.GAME.id(), "Ann", false, "main"))
                .key();
        LoopbackMatch match = resources.own(new LoopbackMatch(SETTINGS));

        settled(match, ClientOptions.named("Ann").withKey(key));

        assertThat(match.server.room().members())
                .singleElement()
                .matches(member -> !member.fingerprint().equals(ann));
    }

    @Test
    void checksThatNeverAnswerCostOnlyTheirClientsAndAreLoggedAndInterrupted() {
        int count = 8;
        CountDownLatch entered = new CountDownLatch(count);
        CountDownLatch interrupted = new CountDownLatch(count);
        List<String> warnings = overhear("dev.tactus.internal.server.admission.AdmissionHookRunner");
        LoopbackMatch match =
                resources.own(new LoopbackMatch(ServerOptions.of(SETTINGS).withAdmission(request -> {
                    if (request.name().startsWith("Blocked")) {
                        entered.countDown();
                        try {
                            new CountDownLatch(1).await();
                        } catch (InterruptedException e) {
                            interrupted.countDown();
                        }
                    }
                    return request.name().equals("Ann")
                            ? CompletableFuture.completedFuture(Verdict.admit())
                            : new CompletableFuture<>();
                })));
        IntStream.range(0, count).forEach(i -> match.enter(match.address(), "Blocked " + i));
        match.enter(match.address(), "Pending");
        List<Client<CommandDigestGame>> stuck = List.copyOf(match.clients);
        match.playUntil("all checks block", () -> entered.getCount() == 0);

        assertThat(settled(match, ClientOptions.named("Ann")).status().isLive()).isTrue();

        match.playUntil(
                "they are refused",
                () -> stuck.stream().allMatch(client -> client.status().isClosed()));
        assertThat(stuck).allMatch(client -> client.status().reason() == Reason.NOT_ADMITTED);
        Await.until("each is logged and interrupted", () -> warnings.size() > count && interrupted.getCount() == 0);
        assertThat(warnings).allMatch(line -> line.contains("no answer")).anyMatch(line -> line.contains("Pending"));
    }

    private List<String> overhear(String name) {
        List<String> lines = new CopyOnWriteArrayList<>();
        Logger logger = Logger.getLogger(name);
        logger.setFilter(line -> !lines.add(line.getMessage()));
        resources.<AutoCloseable>own(() -> logger.setFilter(null));
        return lines;
    }

    private static Client<CommandDigestGame> settled(LoopbackMatch match, ClientOptions options) {
        Client<CommandDigestGame> client = Tactus.join(match.address(), CommandDigestGame.GAME, options);
        match.clients.add(client);
        match.playUntil(
                "it is in or out",
                () -> client.status().isLive() || client.status().isClosed());
        return client;
    }
}
