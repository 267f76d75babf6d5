package dev.tactus.scenario;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.internal.simulate.SimulatedCluster.ClusterMember;
import dev.tactus.match.Room;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A room of a cluster that takes so long to load that it has been played elsewhere meanwhile. */
class SlowOpeningTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTakeoverReplacesTheOutdatedWorld(boolean isStored, @TempDir Path directory) {
        Optional<Path> file = Optional.of(directory.resolve("world.save")).filter(any -> isStored);
        FailoverFixture fixture = new FailoverFixture(ServerFixture.DEFAULTS.with(Settings.SAVE_FILE, file));
        ClusterMember<TextWorld> slow = fixture.spare();
        fixture.cluster.crash(fixture.standby());
        slow.machine().setSimulationDelay(ofSeconds(20));
        CompletableFuture<Room> opening =
                slow.server().openRoom("duel", new byte[0]).toCompletableFuture();
        fixture.run(100);
        slow.machine().setSimulationDelay(Duration.ZERO);
        slow.machine().freeze(ofSeconds(10));
        fixture.await(() -> fixture.cluster.primaryOf("duel").isEmpty(), 10);
        fixture.play("Ann", "duel", ServerFixture.CLEAN);
        fixture.await(() -> fixture.cluster.standbyOf("duel").isPresent(), 8);
        fixture.run(500);
        assertThat(opening).isNotDone();

        fixture.cluster.crash(fixture.cluster.primaryOf("duel").orElseThrow());
        fixture.await(opening::isDone, 10);
        fixture.run(3000);

        fixture.assertNothingLost();
        assertThatThrownBy(opening::join).hasMessageContaining("taken over");
    }
}
