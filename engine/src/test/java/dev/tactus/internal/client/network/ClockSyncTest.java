package dev.tactus.internal.client.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class ClockSyncTest {
    private static final long MS = 1_000_000;

    private final ClockSync sync = new ClockSync();
    private long nowNs;
    private long offsetNs = 5_000 * MS;
    private int timeBase;

    @Test
    void aSymmetricPathGivesTheExactOffset() {
        assertThat(errorAfter(20, 20)).isZero();
    }

    @Test
    void anAsymmetricPathLeavesHalfTheDifference() {
        assertThat(errorAfter(30, 10)).isEqualTo(10 * MS);
    }

    @Test
    void aPacketThatWaitedInAQueueHardlyMovesTheEstimate() {
        errorAfter(20, 20);

        assertThat(errorAfter(20, 220)).isCloseTo(0, within(MS));
        assertThat(errorAfter(220, 20)).isCloseTo(0, within(MS));
    }

    @Test
    void theQuickestPacketOfEachDirectionCountsEvenIfNoRoundTripWasQuick() {
        errorAfter(20, 120);

        assertThat(errorAfter(120, 20)).isCloseTo(0, within(MS));
    }

    @Test
    void aClockThatDriftsIsFollowed() {
        for (int i = 0; i < 10_000; i++) {
            // 500 parts in a million of each round trip.
            offsetNs += 20_000;
            assertThat(errorAfter(20, 20)).isCloseTo(0, within(MS));
        }
    }

    @Test
    void aClockThatJumpsIsFollowedAtOnce() {
        errorAfter(20, 20);
        offsetNs -= 3_000 * MS;

        assertThat(errorAfter(20, 20)).isZero();
    }

    @Test
    void aNewTimeBaseDiscardsTheOldBoundsEvenIfTheyStillFit() {
        errorAfter(20, 20);
        offsetNs += 10 * MS;
        timeBase++;

        assertThat(errorAfter(20, 20)).isZero();
    }

    /** Makes one round trip, and returns the estimated offset minus the true one. */
    private long errorAfter(long upMs, long downMs) {
        long serverNs = nowNs + upMs * MS + offsetNs;
        nowNs += (upMs + downMs) * MS;
        return sync.onSample(serverNs, timeBase, (upMs + downMs) * MS, nowNs) - offsetNs;
    }
}
