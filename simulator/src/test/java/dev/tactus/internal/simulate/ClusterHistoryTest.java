package dev.tactus.internal.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ClusterHistoryTest {
    /** The players have gone, and the last server only starts a match that waits for more. */
    @Test
    void earlierMatchesAreCheckedThoughTheLastServerStepsNoTick() {
        assertThat(FaultRun.run(100479).failure()).isNull();
    }
}
