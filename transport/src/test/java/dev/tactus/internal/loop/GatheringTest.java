package dev.tactus.internal.loop;

import static dev.tactus.internal.platform.Agent.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GatheringTest {
    private static final long FAR_TICK_NS = 10_000_000;

    private final Gathering gathering = new Gathering();

    @Test
    void denseDatagramsGatherUntilATickIsNear() {
        gathering.onWaited(20_000, true);

        assertThat(gathering.isWorthAPause(FAR_TICK_NS, 0)).isTrue();
        assertThat(gathering.isWorthAPause(FAR_TICK_NS, FAR_TICK_NS - 2 * Gathering.PAUSE_NS))
                .isFalse();
        assertThat(gathering.isWorthAPause(FAR_TICK_NS, FAR_TICK_NS + 1)).isFalse();
    }

    @Test
    void aLoopWithoutTicksNeverPauses() {
        gathering.onWaited(20_000, true);

        assertThat(gathering.isWorthAPause(NEVER, 0)).isFalse();
    }

    @Test
    void aLongWaitOrOneWithoutADatagramEndsTheGathering() {
        gathering.onWaited(20_000, true);
        gathering.onWaited(3_000_000, true);
        assertThat(gathering.isWorthAPause(FAR_TICK_NS, 0)).isFalse();

        gathering.onWaited(20_000, true);
        gathering.onWaited(20_000, false);
        assertThat(gathering.isWorthAPause(FAR_TICK_NS, 0)).isFalse();
    }
}
