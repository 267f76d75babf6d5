package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.RouteCounter;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Status.Phase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Limits on the protocol's latency and bandwidth. On virtual time the figures are exact, and the same on any machine.
 */
class LatencyTest {
    private static final double TICK_MS = 1000.0 / 60;

    @ParameterizedTest
    @ValueSource(ints = {50, 150})
    void aCleanLinkCostsARoundTripAndATickAndFivePercentLossEightMillisecondsMore(int roundTripMs) {
        Conditions clean = Conditions.roundTrip(ofMillis(roundTripMs));

        double cleanMs = p99OfEightPlayers(clean);
        double lossyMs = p99OfEightPlayers(clean.withLoss(0.05));

        assertThat(cleanMs).isBetween((double) roundTripMs, roundTripMs + TICK_MS + 5);
        assertThat(lossyMs).isLessThanOrEqualTo(cleanMs + 8);
    }

    @Test
    void atTwentyPercentLossTheMatchRunsAtFullRateAndLosesNoInput() {
        ServerFixture fixture = new ServerFixture();
        List<ScenarioClient> players = seatEight(fixture, CLEAN.withLoss(0.2));

        assertThat(CommandLatencies.measure(fixture, ofSeconds(10), players)).isLessThan(130);

        assertThat(players).allSatisfy(player -> {
            assertThat(fixture.room.tick() - player.client.tick()).isLessThan(8);
            assertThat(player.phases).doesNotContain(Phase.RECONNECTING);
        });
    }

    @Test
    void secondCopiesGoOnlyOverALinkThatLosesPacketsAndStopWithTheLoss() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann", CLEAN.withJitter(ofMillis(5)));
        CommandLatencies.measure(fixture, ofSeconds(5), List.of(ann));
        assertThat(secondCopies(fixture, ann)).containsOnly(0L);

        ann.node.set(CLEAN.withLoss(0.05));
        CommandLatencies.measure(fixture, ofSeconds(5), List.of(ann));
        assertThat(secondCopies(fixture, ann)).allMatch(copies -> copies > 30);

        ann.node.set(CLEAN);
        fixture.run(20_000);
        List<Long> before = secondCopies(fixture, ann);
        CommandLatencies.measure(fixture, ofSeconds(5), List.of(ann));
        assertThat(secondCopies(fixture, ann)).isEqualTo(before);
    }

    @Test
    void aCongestedLinkGetsLessTrafficAndStillKeepsUp() {
        ServerFixture fixture = new ServerFixture();
        List<ScenarioClient> players = seatEight(fixture, CLEAN.withLoss(0.03));
        ScenarioClient ann = players.get(0);
        long freeBytes = bytesDownInFiveSeconds(fixture, players);

        long halfOfThat = freeBytes * 8 / 5 / 2;
        ann.node.down().set(CLEAN.withLoss(0.03).withRate(halfOfThat, ofSeconds(2)));
        bytesDownInFiveSeconds(fixture, players);

        assertThat(bytesDownInFiveSeconds(fixture, players)).isLessThan(freeBytes * 55 / 100);
        assertThat(ann.node.down().count(RouteCounter.OVERFLOWED)).isZero();
        assertThat(CommandLatencies.measure(fixture, ofSeconds(30), players)).isLessThan(300);
    }

    @Test
    void anIdleServerAndClientWakeAFewTimesATickAtMost() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        long server = fixture.network.server().cycles();
        long client = ann.node.cycles();

        fixture.run(10_000);

        assertThat(fixture.network.server().cycles() - server).isBetween(600L, 4 * 600L);
        assertThat(ann.node.cycles() - client).isBetween(600L, 3 * 600L);
    }

    private static double p99OfEightPlayers(Conditions conditions) {
        ServerFixture fixture = new ServerFixture();
        return CommandLatencies.measure(fixture, ofSeconds(20), seatEight(fixture, conditions));
    }

    private static List<ScenarioClient> seatEight(ServerFixture fixture, Conditions conditions) {
        List<ScenarioClient> players = ScenarioClient.numbered("Player ", 8).stream()
                .map(name -> fixture.dial(fixture.network.newClient(conditions), ClientOptions.named(name)))
                .toList();
        players.forEach(fixture::awaitLive);
        fixture.run(2000);
        return players;
    }

    private static long bytesDownInFiveSeconds(ServerFixture fixture, List<ScenarioClient> players) {
        long before = players.get(0).node.down().bytesSent();
        new CommandLatencies(fixture, ofSeconds(5), players);
        fixture.run(5000);
        return players.get(0).node.down().bytesSent() - before;
    }

    private static List<Long> secondCopies(ServerFixture fixture, ScenarioClient player) {
        return List.of(fixture.server.count(Counter.SECOND_COPIES), player.client.count(Counter.SECOND_COPIES));
    }
}
