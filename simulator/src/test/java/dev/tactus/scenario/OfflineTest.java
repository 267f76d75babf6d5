package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static dev.tactus.scenario.ServerFixture.MS;
import static dev.tactus.scenario.TextWorld.bytes;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.game.Tick;
import dev.tactus.internal.file.RecordScanner;
import dev.tactus.internal.filecodec.MessageHeaderDecoder;
import dev.tactus.internal.filecodec.TraceEndDecoder;
import dev.tactus.internal.offline.OfflineMatch;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Offline;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OfflineTest {
    private final TextWorld.Rules rules = new TextWorld.Rules();
    private long clockNs = Long.MAX_VALUE - 500 * MS;

    @Test
    void twoPlayersPlayThroughTheSameApiAtTheRateOfTheClock() {
        try (Offline<TextWorld> offline = offline(DEFAULTS)) {
            PeerLog log = new PeerLog(() -> clockNs);
            Client<TextWorld> ann = offline.join(ClientOptions.named("Ann"), new ClientListener<>() {
                @Override
                public void onTick(TextWorld state, Tick tick) {
                    log.onTick(state, tick);
                }
            });
            Client<TextWorld> bob = offline.join(ClientOptions.named("Bob"));
            frames(5, ann, bob);
            assertThat(List.of(ann, bob)).allMatch(client -> client.status().isLive());
            long before = ann.tick();

            bob.hold(bytes("north"));
            bob.send(bytes("hello"));
            frames(2, ann, bob);
            assertThat(log.commands()).containsExactly("hello");
            offline.server().room().send(bytes("storm"));
            frames(498, ann, bob);

            assertThat(ann.tick() - before).isEqualTo(300);
            assertThat(log.commands()).containsExactly("hello", "storm");
            assertThat(log.held).containsEntry("Bob", "north");
            assertThat(bob.state().digest).isEqualTo(ann.state().digest);
            assertThat(ann.count(Counter.HASH_CHECKS)).isEqualTo(5);
        }
    }

    @Test
    void anHourBetweenTwoPollsTimesNobodyOutAndFloodsNoTicks() {
        try (Offline<TextWorld> offline = offline(DEFAULTS)) {
            Client<TextWorld> ann = offline.join(ClientOptions.named("Ann"));
            frames(10, ann);

            clockNs += ofMinutes(60).toNanos();

            assertThat(ann.poll()).isEqualTo(12);
            frames(10, ann);
            assertThat(ann.status().isLive()).isTrue();
            assertThat(ann.count(Counter.RECONNECTS) + offline.server().count(Counter.FREEZES))
                    .isZero();
        }
    }

    @Test
    void aLoopThatAwaitsSleepsFromTickToTick() {
        try (Offline<TextWorld> offline = offline(DEFAULTS.with(Settings.TICK_RATE, 20))) {
            Client<TextWorld> ann = offline.join(ClientOptions.named("Ann"));
            long startNs = clockNs;

            int rounds = 0;
            for (; ann.tick() < 100 && rounds < 10_000; rounds++) {
                ann.await(1000 * MS);
                ann.poll();
            }

            assertThat(clockNs - startNs).isCloseTo(5000 * MS, within(MS));
            assertThat(rounds).isBetween(100, 500);
        }
    }

    @Test
    void aLargeWorldLoads() {
        rules.terrainBytes = 4 << 20;
        try (Offline<TextWorld> offline = offline(DEFAULTS)) {
            Client<TextWorld> ann = offline.join(ClientOptions.named("Ann"));

            frames(200, ann);

            assertThat(ann.status().isLive()).isTrue();
        }
    }

    @Test
    void closingClosesTheClientsWithoutTheClock() {
        Offline<TextWorld> offline = offline(DEFAULTS);
        Client<TextWorld> ann = offline.join(ClientOptions.named("Ann"));
        frames(5, ann);

        offline.close();

        assertThat(ann.status().reason()).isEqualTo(Reason.GOODBYE);
        assertThat(offline.server().room().pause()).isFalse();
        assertThatIllegalStateException().isThrownBy(() -> offline.join(ClientOptions.named("Bob")));
    }

    @Test
    void closingFinishesTheFilesOfAClientThatWasSentAway(@TempDir Path directory) throws IOException {
        Path trace = directory.resolve("ann.trace");
        try (Offline<TextWorld> offline = offline(DEFAULTS)) {
            Client<TextWorld> ann = offline.join(
                    ClientOptions.named("Ann").withSettings(DEFAULTS.with(Settings.TRACE_FILE, Optional.of(trace))));
            frames(5, ann);
            offline.server().room().kick(ann.player(), "");
            frames(5, ann);
            assertThat(ann.status().reason()).isEqualTo(Reason.KICKED);
            offline.join(ClientOptions.named("Bob"));
        }

        int lastRecord = 0;
        try (RecordScanner records = new RecordScanner(trace)) {
            for (DirectBuffer record = records.next(); record != null; record = records.next()) {
                lastRecord = new MessageHeaderDecoder().wrap(record, 0).templateId();
            }
        }
        assertThat(lastRecord).isEqualTo(TraceEndDecoder.TEMPLATE_ID);
    }

    @Test
    void aListenerThatThrowsLeavesNoOtherClientOpen() {
        Offline<TextWorld> offline = offline(DEFAULTS);
        Client<TextWorld> ann = offline.join(ClientOptions.named("Ann"));
        offline.join(ClientOptions.named("Bob"), new ClientListener<>() {
            @Override
            public void onStatus(Status status) {
                throw new IllegalStateException("No window");
            }
        });

        assertThatIllegalStateException().isThrownBy(offline::close).withMessage("No window");

        assertThat(ann.status().reason()).isEqualTo(Reason.GOODBYE);
    }

    @Test
    void localPlayersMeetInALobbyAndShareOneClient() {
        try (Offline<TextWorld> offline = offline(DEFAULTS.with(Settings.LOBBY_ENABLED, true))) {
            PeerLog log = new PeerLog(() -> clockNs);
            Client<TextWorld> couch = offline.join(ClientOptions.named("Ann").withLocalPlayer("Bob"), log.listener());
            frames(30, couch);
            assertThat(couch.lobby()).hasSize(2);

            couch.localPlayers().forEach(player -> player.setReady(true));
            couch.localPlayers().get(1).hold(bytes("south"));
            frames(30, couch);

            assertThat(log.held).isEqualTo(Map.of("Ann", "", "Bob", "south"));
        }
    }

    private Offline<TextWorld> offline(Settings settings) {
        return new OfflineMatch<>(
                rules,
                ServerOptions.of(settings),
                new ServerListener<>() {},
                () -> clockNs,
                sleepNs -> clockNs += sleepNs);
    }

    /** Polls every 10 ms. */
    private void frames(int count, Client<?>... clients) {
        for (int frame = 0; frame < count; frame++) {
            clockNs += 10 * MS;
            Stream.of(clients).forEach(Client::poll);
        }
    }
}
