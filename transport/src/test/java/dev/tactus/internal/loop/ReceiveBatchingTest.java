package dev.tactus.internal.loop;

import static dev.tactus.internal.platform.Agent.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReceiveBatchingTest {
    private static final long FAR_TICK_NS = 10_000_000;

    private final ReceiveBatching batching = new ReceiveBatching();

    @Test
    void denseDatagramsGatherUntilATickIsNear() {
        batching.onWaited(20_000, true);

        assertThat(batching.shouldPause(FAR_TICK_NS, 0, TimerStep.NONE)).isTrue();
        assertThat(batching.shouldPause(FAR_TICK_NS, FAR_TICK_NS - 2 * ReceiveBatching.PAUSE_NS, TimerStep.NONE))
                .isFalse();
        assertThat(batching.shouldPause(FAR_TICK_NS, FAR_TICK_NS + 1, TimerStep.NONE))
                .isFalse();
    }

    @Test
    void aSystemThatCannotWaitSoBrieflyNeverPauses() {
        batching.onWaited(20_000, true);

        assertThat(batching.shouldPause(FAR_TICK_NS, 0, TimerStep.MILLISECOND)).isFalse();
        assertThat(batching.shouldPause(10 * FAR_TICK_NS, 0, TimerStep.COARSE)).isFalse();
    }

    @Test
    void aLoopWithoutTicksNeverPauses() {
        batching.onWaited(20_000, true);

        assertThat(batching.shouldPause(NEVER, 0, TimerStep.NONE)).isFalse();
    }

    @Test
    void onceTurnedOffItNeverPauses() {
        batching.turnOff();
        batching.onWaited(20_000, true);

        assertThat(batching.shouldPause(FAR_TICK_NS, 0, TimerStep.NONE)).isFalse();
    }

    @Test
    void aLongWaitOrOneWithoutADatagramEndsTheGathering() {
        batching.onWaited(20_000, true);
        batching.onWaited(3_000_000, true);
        assertThat(batching.shouldPause(FAR_TICK_NS, 0, TimerStep.NONE)).isFalse();

        batching.onWaited(20_000, true);
        batching.onWaited(20_000, false);
        assertThat(batching.shouldPause(FAR_TICK_NS, 0, TimerStep.NONE)).isFalse();
    }
}
