package dev.tactus.internal.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ClusterRoomTest {
    /** The client logs in at the next server without a world, and then finishes its download from the old one. */
    @Test
    void aClientWhoseRoomMovesDuringItsDownloadMayDownloadAgain() {
        assertThat(FaultRun.run(8879).failure()).isNull();
    }

    @Test
    void aRunWithOneClientPassesThoughAllServersAreDownAtOnce() {
        assertThat(FaultRun.run(23339).failure()).isNull();
    }
}
