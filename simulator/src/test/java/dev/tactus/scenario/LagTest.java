package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static dev.tactus.scenario.ServerFixture.MS;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Laggard;
import dev.tactus.match.Statistics;
import dev.tactus.match.Status.Phase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LagTest {
    @Test
    void aBadLinkAndASpectatorWhoStopsReadingAreFeltByNobodyElse() {
        ServerFixture fixture = new ServerFixture();
        List<ScenarioClient> good = List.of(fixture.join("Ann"), fixture.join("Bob"));
        double aloneMs = CommandLatencies.measure(fixture, ofSeconds(10), good);
        ScenarioClient cy =
                fixture.join("Cy", Conditions.roundTrip(ofMillis(400)).withLoss(0.1));
        ScenarioClient watcher =
                fixture.awaitLive(fixture.dial(ClientOptions.named("Watcher").asSpectator()));

        watcher.node.stall(ofSeconds(10));
        new CommandLatencies(fixture, ofSeconds(10), List.of(cy));
        CommandLatencies latencies = new CommandLatencies(fixture, ofSeconds(10), good);
        fixture.run(9000);

        assertThat(good.get(0).client.statistics().laggards())
                .extracting(Laggard::player, Laggard::cause)
                .containsExactly(tuple(cy.client.player(), Laggard.Cause.LINK));
        assertThat(fixture.room.members())
                .filteredOn(member -> member.lag() != null)
                .extracting("name", "lag.player", "lag.cause")
                .containsExactlyInAnyOrder(
                        tuple("Cy", cy.client.player(), Laggard.Cause.LINK),
                        tuple("Watcher", Client.NO_PLAYER, Laggard.Cause.CPU));
        assertThat(latencies.p99Ms()).isCloseTo(aloneMs, within(0.5));
        fixture.assertAgree(good.get(0), good.get(1), cy, watcher);
    }

    @Test
    void aGameThatStallsIsNamedForItsCpuUntilItHasCaughtUp() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        ScenarioClient bob = fixture.join("Bob");

        bob.node.stall(ofSeconds(3));
        fixture.run(2900);

        assertThat(ann.client.statistics().laggards()).singleElement().satisfies(lag -> {
            assertThat(lag.player()).isEqualTo(bob.client.player());
            assertThat(lag.cause()).isEqualTo(Laggard.Cause.CPU);
            assertThat(lag.behindNs()).isBetween(2_000_000_000L, 3_000_000_000L);
        });
        assertThat(bob.client.statistics().ticksBehind()).isBetween(160L, 180L);
        fixture.assertAgree(ann, bob);
        assertThat(ann.client.statistics().laggards()).isEmpty();
    }

    @Test
    void theStatisticsDescribeTheLink() {
        ServerFixture fixture = new ServerFixture();
        Conditions route = Conditions.roundTrip(ofMillis(80)).withJitter(ofMillis(6));
        ScenarioClient ann = fixture.join("Ann", route);
        ann.node.up().set(route.withLoss(0.2));
        ann.node.down().set(route.withLoss(0.05));

        fixture.run(30_000);

        Statistics statistics = ann.client.statistics();
        assertThat(statistics.roundTripNs()).isBetween(82 * MS, 90 * MS);
        assertThat(statistics.jitterNs()).isBetween(MS, 6 * MS);
        assertThat(statistics.lossUp()).isBetween(0.13, 0.27);
        assertThat(statistics.lossDown()).isBetween(0.02, 0.09);
        assertThat(statistics.bytesUp()).isBetween(30_000L, ann.node.up().bytesSent());
        assertThat(statistics.bytesDown()).isBetween(60_000L, ann.node.down().bytesSent());
        assertThat(statistics.ticksBehind()).isLessThan(3);
        assertThat(fixture.room.members().get(0).roundTripNs()).isBetween(82 * MS, 90 * MS);
    }

    @Test
    void aJoinerWhoSimulatesAtThreeTimesRealTimeGoesLiveWithProgressAndKeepsDrawing() {
        ServerFixture fixture = new ServerFixture(DEFAULTS, 1 << 20);
        ScenarioClient ann = slowJoiner(fixture, 3);
        fixture.await(() -> ann.phase() == Phase.CATCHING_UP, ofSeconds(15));

        List<Double> progress = new ArrayList<>();
        List<Long> ticks = new ArrayList<>();
        for (int frames = 0; frames < 1000 && ann.phase() == Phase.CATCHING_UP; frames++) {
            progress.add(ann.client.statistics().progress());
            ticks.add(ann.client.tick());
            fixture.run(20);
        }

        assertThat(progress).hasSizeGreaterThan(50).anyMatch(share -> share > 0.3 && share < 0.7);
        assertThat(progress.get(progress.size() - 1)).isGreaterThan(0.9);
        assertThat(IntStream.range(1, ticks.size()).mapToLong(i -> ticks.get(i) - ticks.get(i - 1)))
                .as("ticks stepped in 20 ms: no poll takes long")
                .allMatch(stepped -> stepped <= 8);
        fixture.assertAgree(ann);
    }

    @Test
    void aJoinerWhoSimulatesSlowerThanRealTimeIsToldSo() {
        ServerFixture fixture = new ServerFixture(DEFAULTS, 1 << 20);
        ScenarioClient ann = slowJoiner(fixture, 0.8);

        fixture.await(ann::isClosed, ofSeconds(40));

        ann.assertClosed(Reason.TOO_SLOW);
        assertThat(ann.phases).contains(Phase.CATCHING_UP).doesNotContain(Phase.LIVE);
    }

    @Test
    void aLinkTooNarrowForTheMatchIsToldSo() {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.HISTORY_SIZE, 256 << 10));
        ScenarioClient ann = fixture.join("Ann");
        ann.node.down().set(CLEAN.withRate(200_000, ofMillis(200)));

        for (int i = 0; i < 3000 && !ann.isClosed(); i++) {
            fixture.room.send(new byte[4000]);
            fixture.run(40);
        }

        ann.assertClosed(Reason.TOO_SLOW);
    }

    @Test
    void aSlowSimulationOnTheServerDelaysNoBundle() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");

        fixture.network.server().setSimulationDelay(ofSeconds(2));

        assertThat(CommandLatencies.measure(fixture, ofSeconds(10), List.of(ann)))
                .isLessThan(68);
        fixture.network.server().setSimulationDelay(Duration.ZERO);
        fixture.assertAgree(ann);
        assertThat(ann.client.count(Counter.HASH_CHECKS)).isGreaterThanOrEqualTo(ann.log.hashes.size() - 1);
    }

    private static ScenarioClient slowJoiner(ServerFixture fixture, double speed) {
        ClientNode node = fixture.network.newClient(CLEAN.withRate(2_000_000, ofMillis(100)));
        long stepNs = (long) (1000 * MS / 60.0 / speed);
        return fixture.dial(
                node, ClientOptions.named("Ann"), rules -> rules.onStep = tick -> fixture.network.spendNs(stepNs));
    }
}
