package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tactus.config.Playout;
import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Event;
import dev.tactus.game.Tick;
import dev.tactus.internal.offline.OfflineMatch;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Offline;
import dev.tactus.match.Outcome;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status;
import dev.tactus.testing.SimulatedLink;
import dev.tactus.testing.SimulatedMatch;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Here the test is the game's loop. {@link FrameLatencyTest} measures what that gains. */
class AwaitFrameTest {
    private static final long MS = 1_000_000;

    private final ServerFixture fixture = new ServerFixture();
    private long offlineNs = Long.MAX_VALUE - 500 * MS;

    @ParameterizedTest
    @CsvSource({
        "BACKGROUND,IMMEDIATE,false", "BACKGROUND,SMOOTH,false", "BACKGROUND,SMOOTH,true",
        "INLINE,IMMEDIATE,false", "INLINE,SMOOTH,false", "INLINE,IMMEDIATE,true"
    })
    void nearlyEveryFrameConfirmsOneTickDespiteJitterAndDrift(Threading threading, Playout playout, boolean predicts) {
        Settings settings = DEFAULTS.with(Settings.THREADING, threading)
                .with(Settings.PLAYOUT, playout)
                .with(Settings.PREDICTION_ENABLED, predicts);
        var node = fixture.network.newClient(CLEAN.withJitter(ofMillis(3)));
        node.setClock(0, 0.0001);
        Client<TextWorld> ann = fixture.dial(node, ClientOptions.named("Ann").withSettings(settings)).client;
        assertEven(play(ann, 60, 300), 60);

        int uneven = 0;
        for (int frame = 0; frame < 3000; frame++) {
            long before = ann.confirmedTick();
            ann.awaitFrame(60);
            ann.poll();
            uneven += ann.confirmedTick() == before + 1 ? 0 : 1;
        }

        assertThat(uneven).isLessThan(15);
        assertThat(ann.count(Counter.RECONNECTS)).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 8, 14})
    void inlineFramesFindTicksThatArriveWhileTheGameIsBusy(int busyMs) {
        for (int startMs = 0; startMs < 17; startMs += 4) {
            ScenarioClient ann = fixture.join("Ann" + startMs, DEFAULTS.with(Settings.THREADING, Threading.INLINE));
            fixture.run(startMs);
            // From here on, only the test polls this client.
            ann.node.stall(ofMillis(60_000));
            for (int frame = 0; frame < 420; frame++) {
                ann.client.awaitFrame(60);
                ann.client.poll();
                fixture.run(busyMs);
            }
            ann.client.awaitFrame(60);
            long frameNs = fixture.network.elapsedNs();
            long tick = fixture.room.tick();
            fixture.await(() -> fixture.room.tick() > tick, ofMillis(20));

            // A bundle takes 25 ms, so it arrives 8.3 ms before the server closes the second tick after it.
            assertThat(fixture.network.elapsedNs() - frameNs).isBetween(7 * MS, 8_400_000L);
            ann.client.close();
        }
    }

    @ParameterizedTest
    @EnumSource(Threading.class)
    void theRateHoldsWhileConnectingLosingPausedCutOffAndClosed(Threading threading) {
        ScenarioClient ann =
                fixture.dial(ClientOptions.named("Ann").withSettings(DEFAULTS.with(Settings.THREADING, threading)));
        assertEven(play(ann.client, 60, 300), 60);

        ann.node.set(CLEAN.withLoss(0.2).withJitter(ofMillis(20)));
        assertEven(play(ann.client, 60, 300), 60);

        ann.node.set(CLEAN);
        fixture.room.pause();
        assertEven(play(ann.client, 60, 300), 60);
        assertThat(ann.phase()).isEqualTo(Status.Phase.PAUSED);

        ann.node.setCut(true);
        assertEven(play(ann.client, 60, 300), 60);
        assertThat(ann.phase()).isEqualTo(Status.Phase.RECONNECTING);

        ann.client.close();
        play(ann.client, 60, 2);
        assertEven(play(ann.client, 60, 300), 60);
    }

    @ParameterizedTest
    @EnumSource(Threading.class)
    void atOneFrameASecondTheLinkLivesAndTheHeldInputStays(Threading threading) {
        ScenarioClient ann = fixture.join("Ann", DEFAULTS.with(Settings.THREADING, threading));
        long id = ann.hold("left");
        long sent = ann.client.count(Counter.PACKETS_SENT);

        assertEven(play(ann.client, 1, 10), 1);

        assertThat(ann.outcomes).containsEntry(id, Outcome.APPLIED);
        assertThat(ann.log.of(Event.Kind.CLEARED)).isEmpty();
        assertThat(ann.client.count(Counter.PACKETS_SENT) - sent).isGreaterThan(50);
        assertThat(ann.client.count(Counter.RECONNECTS)).isZero();
    }

    @Test
    void aGameThatWaitsForFramesButDoesNotPollHasItsHeldInputCleared() {
        ScenarioClient ann = fixture.join("Ann");
        ann.hold("left");

        for (int frame = 0; frame < 60; frame++) {
            ann.client.awaitFrame(60);
        }
        ann.client.poll();

        assertThat(ann.log.of(Event.Kind.CLEARED)).hasSize(1);
    }

    @Test
    void anOfflineMatchPlaysOnAndEachFrameStepsOneTick() {
        try (Offline<TextWorld> offline = offline(new ServerListener<>() {})) {
            Client<TextWorld> ann = offline.join(ClientOptions.named("Ann"));
            assertEven(play(ann, 60, 300, () -> offlineNs), 60);
            ann.poll();

            for (int frame = 0; frame < 100; frame++) {
                ann.awaitFrame(60);
                assertThat(ann.poll()).isOne();
            }

            ann.close();
            play(ann, 60, 2, () -> offlineNs);
            assertEven(play(ann, 60, 300, () -> offlineNs), 60);
        }
    }

    @Test
    void anOfflineServersListenerCannotWaitAndSoDoesNotHang() {
        List<Client<TextWorld>> clients = new ArrayList<>();
        try (Offline<TextWorld> offline = offline(new ServerListener<>() {
            @Override
            public void onTick(Room room, TextWorld state, Tick tick) {
                clients.forEach(client -> client.awaitFrame(60));
            }
        })) {
            clients.add(offline.join(ClientOptions.named("Ann")));
            offlineNs += 100 * MS;

            offline.server().poll();

            assertThat(offline.server().room().tick()).isGreaterThan(3);
        }
    }

    @Test
    void inASimulatedMatchItLetsSimulatedTimePass() {
        try (var match = SimulatedMatch.host(new TextWorld.Rules(), ServerOptions.of(DEFAULTS), 1)) {
            Client<TextWorld> ann = match.join(ClientOptions.named("Ann"), SimulatedLink.roundTrip(ofMillis(50)));

            assertEven(play(ann, 30, 150, () -> match.elapsed().toNanos()), 30);

            assertThat(ann.status().isLive()).isTrue();
            match.assertInSync();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {Integer.MIN_VALUE, 0, 1001})
    void aRateOutOfRangeIsRefusedWithTheRange(int fps) {
        Client<TextWorld> ann = fixture.join("Ann").client;

        assertThatIllegalArgumentException()
                .isThrownBy(() -> ann.awaitFrame(fps))
                .withMessage("The frames a second must be from 1 to 1000, not " + fps);
    }

    @Test
    void theListenerCannotWaitForAFrame() {
        List<Client<TextWorld>> self = new ArrayList<>();
        try (Offline<TextWorld> offline = offline(new ServerListener<>() {})) {
            self.add(offline.join(ClientOptions.named("Ann"), new ClientListener<>() {
                @Override
                public void onLoad(TextWorld state) {
                    self.get(0).awaitFrame(60);
                }
            }));

            assertThatIllegalStateException()
                    .isThrownBy(() -> play(self.get(0), 60, 60))
                    .withMessageContaining("A listener cannot wait");
        }
    }

    private Offline<TextWorld> offline(ServerListener<TextWorld> listener) {
        return new OfflineMatch<>(
                new TextWorld.Rules(), ServerOptions.of(DEFAULTS), listener, () -> offlineNs, ns -> offlineNs += ns);
    }

    private LongSummaryStatistics play(Client<TextWorld> client, int fps, int frames) {
        return play(client, fps, frames, fixture.network::elapsedNs);
    }

    /** Plays so many frames, and returns their lengths. */
    private static LongSummaryStatistics play(Client<TextWorld> client, int fps, int frames, LongSupplier clockNs) {
        LongSummaryStatistics lengths = new LongSummaryStatistics();
        client.awaitFrame(fps);
        for (int frame = 0; frame < frames; frame++) {
            long beganNs = clockNs.getAsLong();
            client.poll();
            client.awaitFrame(fps);
            lengths.accept(clockNs.getAsLong() - beganNs);
        }
        return lengths;
    }

    private static void assertEven(LongSummaryStatistics lengths, int fps) {
        double periodNs = 1e9 / fps;
        assertThat((double) lengths.getMin()).isCloseTo(periodNs, withinPercentage(2.1));
        assertThat((double) lengths.getMax()).isCloseTo(periodNs, withinPercentage(2.1));
        assertThat(lengths.getAverage()).isCloseTo(periodNs, withinPercentage(1));
    }
}
