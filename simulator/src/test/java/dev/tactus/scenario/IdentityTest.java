package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.offline.OfflineMatch;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Offline;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * How players are identified offline and on the simulated network, where default keys derive from the game and the
 * name.
 */
class IdentityTest {
    private final ServerFixture fixture = new ServerFixture();
    private long clockNs;

    @Test
    void aNameGetsItsSeatBackAfterACloseAKickOrACrashAndASecondCopyHasItsOwn() {
        fixture.awaitLive(fixture.dial(ClientOptions.named("Zo\u00eb").asSpectator()));
        ScenarioClient first = fixture.join("Zo\u00eb");
        ScenarioClient second = fixture.join("Zo\u00eb");

        second.node.crash();
        ScenarioClient secondAgain = fixture.join("Zo\u00eb");
        fixture.room.kick(0, "Out");
        fixture.awaitRefusal(first);
        ScenarioClient firstAgain = fixture.join(" Zoe\u0308");
        firstAgain.client.close();

        assertThat(List.of(second, secondAgain, firstAgain, fixture.join("Zo\u00eb")))
                .extracting(player -> player.client.player())
                .containsExactly(1, 1, 0, 0);
    }

    @Test
    void aThrowawayKeyIsAStrangerEachTimeAndAKeyIsOnePlayerUnderAnyName() {
        ClientOptions ann = ClientOptions.named("Ann");
        ClientOptions none = ann.withSettings(DEFAULTS.with(Settings.CLIENT_KEY_FILE, Optional.empty()));
        byte[] key = new byte[32];

        assertThat(Stream.of(ann, ann.withThrowawayKey(), ann.withThrowawayKey(), none, none, ann.withKey(key))
                        .map(this::visit))
                .doesNotHaveDuplicates()
                .endsWith(visit(ClientOptions.named("Bob").withThrowawayKey().withKey(key)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ann.withKey(new byte[31]))
                .withMessageContaining("32");
    }

    @Test
    void aServerKeepsItsKeyOverARestartUnlessItIsToldToHaveNone() {
        ScenarioClient ann = fixture.join("Ann");

        ServerFixture next = fixture.restart(ServerOptions.of(DEFAULTS));
        next.await(() -> ann.client.count(Counter.RECONNECTS) == 1, ofSeconds(5));
        assertThat(ann.client.serverFingerprint()).contains(next.server.fingerprint());

        next.restart(ServerOptions.of(DEFAULTS.with(Settings.SERVER_KEY_FILE, Optional.empty())))
                .await(ann::isClosed, ofSeconds(5));
        ann.assertClosed(Reason.WRONG_SERVER_KEY);
    }

    @Test
    void anOfflineSaveKnowsItsPlayersAgain(@TempDir Path directory) {
        Path save = directory.resolve("world.save");
        ServerOptions options = ServerOptions.of(DEFAULTS.with(Settings.SAVE_FILE, Optional.of(save)));

        assertThat(seatsOffline(options, "Ann", "Bob")).containsExactly(0, 1);
        assertThat(seatsOffline(options.withLoad(save), "Cy", "Bob", "Ann")).containsExactly(2, 1, 0);
    }

    @Test
    void aDerivedKeyKeepsTheFingerprintThatSavesHold() {
        assertThat(visit(ClientOptions.named("Ann"))).isEqualTo("8db01fff9ed46a52b6dcaab0573558e6");
    }

    private String visit(ClientOptions options) {
        try (Client<TextWorld> client = fixture.awaitLive(fixture.dial(options)).client) {
            assertThat(fixture.room.members())
                    .anyMatch(member -> member.fingerprint().equals(client.fingerprint()));
            return client.fingerprint();
        }
    }

    private List<Integer> seatsOffline(ServerOptions options, String... names) {
        try (Offline<TextWorld> offline =
                new OfflineMatch<>(fixture.rules, options, new ServerListener<>() {}, () -> clockNs, ns -> {})) {
            return Stream.of(names)
                    .map(name -> {
                        Client<TextWorld> client = offline.join(ClientOptions.named(name));
                        for (int frame = 0; frame < 20; frame++) {
                            clockNs += 16 * ServerFixture.MS;
                            client.poll();
                        }
                        return client.player();
                    })
                    .toList();
        }
    }
}
