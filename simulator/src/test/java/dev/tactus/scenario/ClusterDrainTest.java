package dev.tactus.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.match.Room;
import dev.tactus.scenario.ClusterFixture.Host;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rooms that are asked for around the start of a drain. */
class ClusterDrainTest {
    @TempDir
    Path directory;

    /** The server has nothing else to wait for, and the store is slower than a drain with nothing to do. */
    @Test
    void aRoomThatIsOpeningWhenTheDrainBeginsOpensAndMoves() {
        ClusterFixture cluster = new ClusterFixture(directory, 3, same -> same);
        Host drained = cluster.otherThan(cluster.primaryOf(Room.MAIN), cluster.standbyOf(Room.MAIN));
        cluster.store.setDelay(Duration.ofMillis(400));
        CompletableFuture<Room> opened =
                drained.server.openRoom("duel", new byte[0]).toCompletableFuture();
        cluster.run(10);

        assertThat(drained.stop()).isTrue();

        assertThat(opened).isCompleted();
        assertThat(cluster.primaryOf("duel").tookOver).containsExactly("duel");
    }

    @Test
    void aRoomThatIsAskedForDuringTheDrainIsRefusedAndGetsNoRecord() {
        ClusterFixture cluster = new ClusterFixture(directory, 2, same -> same);
        Host drained = cluster.host(0);
        drained.node.drain();
        cluster.run(10);

        CompletableFuture<Room> opened =
                drained.server.openRoom("duel", new byte[0]).toCompletableFuture();
        cluster.await(opened::isDone, 1);

        assertThat(opened).isCompletedExceptionally();
        assertThat(cluster.store.read().room("duel")).isNull();
    }
}
