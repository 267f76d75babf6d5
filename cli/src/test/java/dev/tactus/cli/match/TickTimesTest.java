package dev.tactus.cli.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class TickTimesTest {
    private static final long MS = 1_000_000;

    private long nowNs;
    private final TickTimes times = new TickTimes(20, () -> nowNs);

    @Test
    void theRateLeavesOutTheTimeBeforeTheFirstTick() {
        send(1, 100, 9000 * MS);

        assertThat(times.ticks() / times.seconds()).isCloseTo(20, within(0.01));
        assertThat(times.latenessMs().p50()).isCloseTo(1, within(0.01));
        assertThat(times.fanOutMs().p50()).isCloseTo(3, within(0.01));
    }

    @Test
    void aFreezeLowersTheRate() {
        send(1, 50, 0);
        send(51, 100, 5000 * MS);

        assertThat(times.ticks() / times.seconds()).isCloseTo(10, within(0.01));
    }

    @Test
    void otherRoomsCountTowardsLatenessButNotTheRate() {
        send(1, 100, 0);
        nowNs = 9000 * MS;
        times.onFirstSend("other", 7000 * MS);

        assertThat(times.ticks() / times.seconds()).isCloseTo(20, within(0.01));
        assertThat(times.latenessMs().count()).isEqualTo(101);
    }

    private void send(int first, int last, long baseNs) {
        for (int tick = first; tick <= last; tick++) {
            long scheduledNs = baseNs + tick * 50 * MS;
            nowNs = scheduledNs + MS;
            times.onFirstSend("main", scheduledNs);
            nowNs = scheduledNs + 3 * MS;
            times.onLastSend(scheduledNs);
        }
    }
}
