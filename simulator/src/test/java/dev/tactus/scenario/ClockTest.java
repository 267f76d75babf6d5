package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static dev.tactus.scenario.ServerFixture.MS;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tactus.config.Playout;
import dev.tactus.config.Settings;
import dev.tactus.game.Event.Kind;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Room;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.TickProbe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Clocks that drift or stop. Wall-clock changes need no test here: {@code ForbiddenCallsTest} shows that none is read.
 */
class ClockTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 20, 128, 1000})
    void ticksCloseOnScheduleAtAnyRate(int tickRate) {
        SimulatedNetwork network = new SimulatedNetwork(1);
        network.server().setClock(Long.MAX_VALUE - 2000 * MS, 0);
        long originNs = Long.MAX_VALUE - 2000 * MS;
        LongSummaryStatistics latenessNs = new LongSummaryStatistics();
        TickProbe probe = new TickProbe() {
            @Override
            public void onFirstSend(Room room, long tick, long scheduledNs) {
                latenessNs.accept(originNs + network.elapsedNs() - scheduledNs);
            }
        };
        ServerOptions options =
                ServerOptions.of(DEFAULTS.with(Settings.TICK_RATE, tickRate)).withProbe(probe);
        ServerFixture fixture = new ServerFixture(network, options, 64, CounterOrigin.ZERO);
        fixture.join("Ann");

        network.runNs(10_000 * MS + MS / 2 - network.elapsedNs());

        assertThat(fixture.room.tick()).isEqualTo(10L * tickRate).isEqualTo(latenessNs.getCount());
        assertThat(List.of(latenessNs.getMin(), latenessNs.getMax())).containsOnly(0L);
    }

    @Test
    void afterAnHourOfDriftOnALopsidedLinkTheLastMinuteIsAsGoodAsTheFirst() {
        ServerFixture fixture =
                new ServerFixture(DEFAULTS.with(Settings.TICK_RATE, 20).with(Settings.INPUT_DELAY, ofMillis(60)));
        List<ScenarioClient> players = new ArrayList<>();
        for (double drift : new double[] {0.001, -0.001}) {
            ClientNode node = fixture.network.newClient(
                    Conditions.PERFECT.withDelay(ofMillis(20)).withJitter(ofMillis(3)));
            node.down().set(node.up().conditions().withDelay(ofMillis(80)));
            node.setClock(-1800_000 * MS, drift);
            Settings smooth = DEFAULTS.with(Settings.PLAYOUT, Playout.SMOOTH);
            players.add(fixture.awaitLive(
                    fixture.dial(node, ClientOptions.named("Drift " + drift).withSettings(smooth))));
        }
        fixture.run(2000);

        List<Double> first = eachForHalfAMinute(fixture, players);
        fixture.network.run(ofMinutes(58));
        List<Double> last = eachForHalfAMinute(fixture, players);

        assertThat(last.get(0)).isCloseTo(first.get(0), within(3.0));
        assertThat(last.get(1)).isCloseTo(first.get(1), within(3.0));
        assertThat(fixture.server.count(Counter.RECONNECTS)).isZero();
    }

    @Test
    void timestampsHoldUnderJitter() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann", CLEAN.withJitter(ofMillis(40)).withLoss(0.05));
        fixture.run(10_000);

        Map<String, Long> sentNs = new HashMap<>();
        for (String command : ScenarioClient.numbered("command ", 200)) {
            sentNs.put(command, fixture.network.elapsedNs());
            ann.send(command);
            fixture.run(97);
        }

        fixture.assertAgree(ann);
        assertThat(fixture.log.of(Kind.COMMAND))
                .hasSize(200)
                .allSatisfy(seen -> assertThat(seen.timeNs()).isCloseTo(sentNs.get(seen.text()), within(8 * MS)));
    }

    @Test
    void aShortFreezeOfTheServerIsMadeUp() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        long before = fixture.room.tick();

        fixture.network.server().freeze(ofMillis(200));
        fixture.run(1000);

        assertThat(fixture.room.tick() - before).isEqualTo(60);
        assertThat(fixture.server.count(Counter.FREEZES)).isZero();
        fixture.assertAgree(ann);
    }

    @ParameterizedTest
    @ValueSource(ints = {700, 20_000})
    void aLongFreezeOfTheServerSendsNoFloodAndIsChargedToNobody(int freezeMs) {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        ScenarioClient bob = fixture.join("Bob");
        ann.hold("north");
        bob.node.setCut(true);
        fixture.run(15_000);
        long before = fixture.room.tick();

        fixture.network.server().freeze(ofMillis(freezeMs));
        fixture.run(freezeMs + 1000);

        assertThat(fixture.room.tick() - before).isBetween(59L, 76L);
        assertThat(fixture.server.count(Counter.FREEZES)).isOne();
        assertThat(fixture.log.of(Kind.LEFT)).isEmpty();
        fixture.run(1000);
        assertThat(CommandLatencies.measure(fixture, ofSeconds(2), List.of(ann)))
                .isLessThan(72);
        assertThat(fixture.log.held).containsEntry("Ann", "north");
    }

    @Test
    void smoothPlayoutEvensOutJitterForASmallDelay() {
        ServerFixture fixture = new ServerFixture();
        Conditions jittery = CLEAN.withJitter(ofMillis(30));
        ScenarioClient hasty = fixture.join("Hasty", jittery);
        ScenarioClient smooth = fixture.awaitLive(fixture.dial(
                fixture.network.newClient(jittery),
                ClientOptions.named("Smooth").withSettings(DEFAULTS.with(Settings.PLAYOUT, Playout.SMOOTH))));
        fixture.run(5000);
        long first = fixture.room.tick();

        assertThat(CommandLatencies.measure(fixture, ofSeconds(10), List.of(smooth)))
                .isLessThan(50 + 2 * 30 + 17 + 10);

        assertThat(unevenSteps(hasty, first)).isGreaterThan(300);
        assertThat(unevenSteps(smooth, first)).isLessThan(12);
    }

    @ParameterizedTest
    @EnumSource(Playout.class)
    void theFractionRunsEvenlyFromOneTickToTheNext(Playout playout) {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.TICK_RATE, 20));
        ScenarioClient ann = fixture.awaitLive(
                fixture.dial(ClientOptions.named("Ann").withSettings(DEFAULTS.with(Settings.PLAYOUT, playout))));
        ann.node.setFrameTime(ofMillis(5));
        fixture.run(5000);

        double drawn = ann.client.tick() + ann.client.tickFraction();
        for (int frame = 0; frame < 100; frame++) {
            fixture.run(5);
            double next = ann.client.tick() + ann.client.tickFraction();
            assertThat(ann.client.tickFraction()).isBetween(0.0, 1.0);
            assertThat(next - drawn).isCloseTo(0.1, within(0.03));
            drawn = next;
        }
    }

    private static List<Double> eachForHalfAMinute(ServerFixture fixture, List<ScenarioClient> players) {
        return players.stream()
                .map(player -> CommandLatencies.measure(fixture, ofSeconds(30), List.of(player)))
                .toList();
    }

    /** How many of 600 ticks were stepped at an interval that is more than 3 ms off the tick period. */
    private static long unevenSteps(ScenarioClient player, long first) {
        Map<Long, Long> times = player.log.steppedNs;
        return IntStream.range(0, 600)
                .mapToLong(i -> times.getOrDefault(first + i + 1, 0L) - times.getOrDefault(first + i, 0L))
                .filter(gapNs -> Math.abs(gapNs - 1000 * MS / 60) > 3 * MS)
                .count();
    }
}
