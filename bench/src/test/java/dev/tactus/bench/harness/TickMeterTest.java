package dev.tactus.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;

class TickMeterTest {
    private static final long MS = 1_000_000;

    private long nowNs = -50 * MS;
    private final TickMeter meter = new TickMeter(() -> nowNs);

    @Test
    void latenessAndFanOutRunFromTheScheduledCloseAndNotBeforeTheMark() {
        tick("main", 40 * MS, 50 * MS);
        meter.mark();
        tick("main", MS, 3 * MS);

        TickMeter.Reading reading = meter.read(1, 100);

        assertThat(reading.latenessNs().getMaxValue()).isCloseTo(MS, withinPercentage(1));
        assertThat(reading.fanOutNs().getMaxValue()).isCloseTo(3 * MS, withinPercentage(1));
    }

    @Test
    void oneSlowRoomIsNotHiddenByTheOthers() {
        for (int period = 0; period < 100; period++) {
            tick("main", 0, 0);
            if (period % 10 != 0) {
                tick("slow", 0, 0);
            }
            nowNs += 10 * MS;
        }

        assertThat(meter.read(2, 100).rateProblem()).isEqualTo("90.0 ticks a second instead of 100");
    }

    @Test
    void aRoomThatNeverTickedIsMissed() {
        for (int period = 0; period < 100; period++) {
            tick("main", 0, 10 * MS);
        }

        assertThat(meter.read(1, 100).rateProblem()).isEmpty();
        assertThat(meter.read(2, 100).rateProblem()).startsWith("0.0 ticks");
    }

    private void tick(String room, long latenessNs, long fanOutNs) {
        long scheduledNs = nowNs;
        nowNs = scheduledNs + latenessNs;
        meter.onFirstSend(room, scheduledNs);
        nowNs = scheduledNs + fanOutNs;
        meter.onLastSend(scheduledNs);
    }
}
