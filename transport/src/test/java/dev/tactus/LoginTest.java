package dev.tactus;

import static dev.tactus.rig.Table.SETTINGS;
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
import dev.tactus.rig.Ledger;
import dev.tactus.rig.Scope;
import dev.tactus.rig.Table;
import dev.tactus.rig.Wait;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Keys, tokens and admission checks over real sockets. */
class LoginTest {
    @RegisterExtension
    final Scope scope = new Scope();

    @Test
    void aPlayerAndAServerKeepTheirDefaultKeys() {
        Table table = scope.own(new Table(SETTINGS));
        table.join("Bob");
        Client<Ledger> ann = table.join("Ann");
        Client<Ledger> copy = table.join("Ann");
        table.leave(ann);

        assertThat(List.of(copy.player(), table.join("Ann").player())).containsExactly(2, 1);
        assertThat(copy.serverFingerprint())
                .contains(scope.own(new Table(SETTINGS)).server.fingerprint());
    }

    @Test
    void aTokenGoesOnlyToAPinnedServer() {
        List<byte[]> tokens = new CopyOnWriteArrayList<>();
        Table table = scope.own(new Table(ServerOptions.of(SETTINGS).withAdmission(request -> {
            tokens.add(request.token());
            return CompletableFuture.completedFuture(Verdict.admit());
        })));
        ClientOptions ann = ClientOptions.named("Ann").withToken(new byte[] {7});

        Client<Ledger> unpinned = settled(table, ann);
        assertThat(unpinned.status().reason()).isEqualTo(Reason.WRONG_SERVER_KEY);
        assertThat(unpinned.status().message()).contains("server.fingerprint", table.server.fingerprint());
        assertThat(tokens).isEmpty();

        Client<Ledger> pinned = settled(
                table, ann.withSettings(SETTINGS.with(Settings.SERVER_FINGERPRINT, unpinned.serverFingerprint())));
        assertThat(tokens).containsExactly(new byte[] {7});
        assertThat(pinned.fingerprint())
                .as("a client that has ended frees its key")
                .isEqualTo(unpinned.fingerprint());
    }

    @Test
    void workingOutAnOfflineKeyDoesNotMakeAStrangerThatPlayer() {
        Offline<Ledger> offline = scope.own(Tactus.offline(Ledger.GAME, ServerOptions.of(SETTINGS)));
        String ann = offline.join(ClientOptions.named("Ann")).fingerprint();
        byte[] key = new DerivedKeys()
                .lease(new KeyOwner(Ledger.GAME.id(), "Ann", false, "main"))
                .key();
        Table table = scope.own(new Table(SETTINGS));

        settled(table, ClientOptions.named("Ann").withKey(key));

        assertThat(table.server.room().members())
                .singleElement()
                .matches(member -> !member.fingerprint().equals(ann));
    }

    @Test
    void checksThatNeverAnswerCostOnlyTheirClientsAndAreLoggedAndInterrupted() {
        int count = 8;
        CountDownLatch entered = new CountDownLatch(count);
        CountDownLatch interrupted = new CountDownLatch(count);
        List<String> warnings = overhear("dev.tactus.internal.server.admission.HostChecks");
        Table table = scope.own(new Table(ServerOptions.of(SETTINGS).withAdmission(request -> {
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
        IntStream.range(0, count).forEach(i -> table.enter(table.address(), "Blocked " + i));
        table.enter(table.address(), "Pending");
        List<Client<Ledger>> stuck = List.copyOf(table.clients);
        table.playUntil("all checks block", () -> entered.getCount() == 0);

        assertThat(settled(table, ClientOptions.named("Ann")).status().isLive()).isTrue();

        table.playUntil(
                "they are refused",
                () -> stuck.stream().allMatch(client -> client.status().isClosed()));
        assertThat(stuck).allMatch(client -> client.status().reason() == Reason.NOT_ADMITTED);
        Wait.until("each is logged and interrupted", () -> warnings.size() > count && interrupted.getCount() == 0);
        assertThat(warnings).allMatch(line -> line.contains("no answer")).anyMatch(line -> line.contains("Pending"));
    }

    private List<String> overhear(String name) {
        List<String> lines = new CopyOnWriteArrayList<>();
        Logger logger = Logger.getLogger(name);
        logger.setFilter(line -> !lines.add(line.getMessage()));
        scope.<AutoCloseable>own(() -> logger.setFilter(null));
        return lines;
    }

    private static Client<Ledger> settled(Table table, ClientOptions options) {
        Client<Ledger> client = Tactus.join(table.address(), Ledger.GAME, options);
        table.clients.add(client);
        table.playUntil(
                "it is in or out",
                () -> client.status().isLive() || client.status().isClosed());
        return client;
    }
}
