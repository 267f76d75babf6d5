package dev.tactus.scenario;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Room;
import org.junit.jupiter.api.Test;

/** Around a takeover, hashes may be missing or come twice. That is no desync, whenever the game gets to those ticks. */
class FailoverHashTest {
    private final FailoverFixture fixture = new FailoverFixture(ServerFixture.DEFAULTS.with(Settings.HASH_INTERVAL, 1));

    @Test
    void aGameThatLoadsItsSnapshotOnlyAfterATakeoverFindsNoDesync() {
        fixture.play("Ann");
        ScenarioClient bob = fixture.dial(ClientOptions.named("Bob"), ServerFixture.CLEAN);
        bob.node.stall(ofSeconds(3));
        fixture.run(1000);

        fixture.cluster.move(Room.MAIN, fixture.standby());
        fixture.run(4000);

        assertThat(bob.isLive()).isTrue();
        assertThat(bob.log.desyncs).isEmpty();
        assertThat(bob.log.steppedNs).containsKey(fixture.takeovers.get(0));
    }

    @Test
    void aRepairFromBeforeATakeoverIsFollowedByNoFurtherDesync() {
        ScenarioClient ann = fixture.play("Ann");
        ann.corrupt();
        fixture.await(() -> !ann.log.desyncs.isEmpty(), 1);
        ann.node.stall(ofSeconds(3));
        fixture.run(1000);

        fixture.cluster.move(Room.MAIN, fixture.standby());
        fixture.run(4000);

        assertThat(ann.isLive()).isTrue();
        assertThat(ann.log.desyncs).hasSize(1);
        assertThat(ann.client.count(Counter.REPAIRS)).isEqualTo(1);
        assertThat(ann.reports.get(0).comparedTick()).isLessThan(fixture.takeovers.get(0));
    }
}
