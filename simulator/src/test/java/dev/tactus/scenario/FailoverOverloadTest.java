package dev.tactus.scenario;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.secure.HandshakeSteps;
import dev.tactus.internal.simulate.SimulatedCluster.ClusterMember;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Servers that stall again and again, and takeovers that bring many clients at once. */
class FailoverOverloadTest {
    private final FailoverFixture fixture = new FailoverFixture(
            ServerFixture.DEFAULTS.with(Settings.TICK_RATE, 20).with(Settings.MAX_PLAYERS, 128));

    private void stallThePrimary(int times) {
        for (int i = 0; i < times; i++) {
            fixture.primary().machine().freeze(ofMillis(800));
            fixture.run(1500);
            fixture.awaitProtected();
        }
    }

    private long gapOfAKill(ScenarioClient player) {
        long sinceNs = fixture.network.elapsedNs();
        fixture.cluster.crash(fixture.primary());
        fixture.run(3000);
        return fixture.longestGapMs(player, sinceNs);
    }

    @Test
    void serversThatKeepStallingStopPassingARoomAround() {
        fixture.play("Ann");
        // Each of the three servers may take the room once from each of the other two.
        stallThePrimary(6);
        assertThat(fixture.takeovers).isNotEmpty();
        fixture.takeovers.clear();

        stallThePrimary(6);

        assertThat(fixture.takeovers).isEmpty();
        fixture.assertNothingLost();
    }

    @Test
    void aPrimaryThatHasBeenStallingIsStillReplacedWhenItDies() {
        ScenarioClient ann = fixture.play("Ann");
        stallThePrimary(7);

        assertThat(gapOfAKill(ann)).isLessThan(2000);
        fixture.assertNothingLost();
    }

    @Test
    void stallsAreForgottenAfterAMinute() {
        stallThePrimary(7);
        fixture.run(60_000);

        assertThat(gapOfAKill(fixture.play("Ann"))).isLessThan(700);
    }

    @Test
    void aStandbyDefersNoKeyExchangeOfTheClientsThatItExpects() {
        List<ScenarioClient> players = IntStream.range(0, 100)
                .mapToObj(i -> fixture.dial(ClientOptions.named("p" + i), FailoverFixture.LAN))
                .toList();
        fixture.await(() -> players.stream().allMatch(ScenarioClient::isLive), 10);
        fixture.run(500);
        ClusterMember<TextWorld> standby = fixture.standby();
        long deferred = standby.server().count(Counter.HANDSHAKES_DEFERRED);

        assertThat(gapOfAKill(players.get(99))).isLessThan(1000);

        assertThat(standby.server().count(Counter.HANDSHAKES_DEFERRED)).isEqualTo(deferred);
    }

    @Test
    void workersSpendNothingOnAKeyExchangeThatWasAbandoned() {
        HandshakeSteps steps = new HandshakeSteps(
                fixture.network.newServer().platform(Threading.BACKGROUND), new Mailbox(() -> {}), nowNs -> {});
        List<String> done = new ArrayList<>();
        HandshakeSteps.Step step = () -> {
            done.add("step");
            return nowNs -> {};
        };
        steps.run(step);
        fixture.run(10);

        steps.run(step);
        steps.cancel();
        fixture.run(10);

        assertThat(done).hasSize(1);
    }
}
