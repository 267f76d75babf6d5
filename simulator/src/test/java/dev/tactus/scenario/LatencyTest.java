package dev.tactus.scenario;

import static dev.tactus.scenario.Table.CLEAN;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.Fate;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Status.Phase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On virtual time these figures are exact, so they hold the protocol to its promises whatever the machine. */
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
        Table table = new Table();
        List<Player> players = seatEight(table, CLEAN.withLoss(0.2));

        assertThat(Latencies.measure(table, ofSeconds(10), players)).isLessThan(130);

        assertThat(players).allSatisfy(player -> {
            assertThat(table.room.tick() - player.client.tick()).isLessThan(8);
            assertThat(player.phases).doesNotContain(Phase.RECONNECTING);
        });
    }

    @Test
    void secondCopiesGoOnlyOverALinkThatLosesPacketsAndStopWithTheLoss() {
        Table table = new Table();
        Player ann = table.seat("Ann", CLEAN.withJitter(ofMillis(5)));
        Latencies.measure(table, ofSeconds(5), List.of(ann));
        assertThat(secondCopies(table, ann)).containsOnly(0L);

        ann.node.set(CLEAN.withLoss(0.05));
        Latencies.measure(table, ofSeconds(5), List.of(ann));
        assertThat(secondCopies(table, ann)).allMatch(copies -> copies > 30);

        ann.node.set(CLEAN);
        table.run(20_000);
        List<Long> before = secondCopies(table, ann);
        Latencies.measure(table, ofSeconds(5), List.of(ann));
        assertThat(secondCopies(table, ann)).isEqualTo(before);
    }

    @Test
    void aCongestedLinkGetsLessTrafficAndStillKeepsUp() {
        Table table = new Table();
        List<Player> players = seatEight(table, CLEAN.withLoss(0.03));
        Player ann = players.get(0);
        long freeBytes = bytesDownInFiveSeconds(table, players);

        long halfOfThat = freeBytes * 8 / 5 / 2;
        ann.node.down().set(CLEAN.withLoss(0.03).withRate(halfOfThat, ofSeconds(2)));
        bytesDownInFiveSeconds(table, players);

        assertThat(bytesDownInFiveSeconds(table, players)).isLessThan(freeBytes * 55 / 100);
        assertThat(ann.node.down().count(Fate.OVERFLOWED)).isZero();
        assertThat(Latencies.measure(table, ofSeconds(30), players)).isLessThan(300);
    }

    @Test
    void anIdleServerAndClientWakeAFewTimesATickAtMost() {
        Table table = new Table();
        Player ann = table.seat("Ann");
        long server = table.network.server().cycles();
        long client = ann.node.cycles();

        table.run(10_000);

        assertThat(table.network.server().cycles() - server).isBetween(600L, 4 * 600L);
        assertThat(ann.node.cycles() - client).isBetween(600L, 3 * 600L);
    }

    private static double p99OfEightPlayers(Conditions conditions) {
        Table table = new Table();
        return Latencies.measure(table, ofSeconds(20), seatEight(table, conditions));
    }

    private static List<Player> seatEight(Table table, Conditions conditions) {
        List<Player> players = Player.numbered("Player ", 8).stream()
                .map(name -> table.dial(table.network.newClient(conditions), ClientOptions.named(name)))
                .toList();
        players.forEach(table::live);
        table.run(2000);
        return players;
    }

    private static long bytesDownInFiveSeconds(Table table, List<Player> players) {
        long before = players.get(0).node.down().bytesSent();
        new Latencies(table, ofSeconds(5), players);
        table.run(5000);
        return players.get(0).node.down().bytesSent() - before;
    }

    private static List<Long> secondCopies(Table table, Player player) {
        return List.of(table.server.count(Counter.SECOND_COPIES), player.client.count(Counter.SECOND_COPIES));
    }
}
