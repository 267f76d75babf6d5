package dev.tactus.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrameMeasurementTest {
    private static final long FRAME_NS = 1_000_000_000 / 60;

    @Test
    void aKeyPressIsTimedAtTheNextPlayersStepWhoeverStepsFirst() {
        KeyPressLatencies presses = new KeyPressLatencies(3);
        presses.onStepped(0, 2, 7, 150);
        presses.onStepped(1, 2, 7, 900);
        presses.onStepped(2, 2, 7, 900);
        presses.onApplied(2, 7, 100);
        presses.onApplied(0, 7, 110);
        presses.onStepped(1, 0, 7, 180);
        presses.onApplied(0, 7, 10);

        Histogram latencies = presses.pressedIn(new TimeWindow(50, 200));

        assertThat(latencies.getTotalCount()).isEqualTo(2);
        assertThat(latencies.getMinValue()).isEqualTo(50);
        assertThat(latencies.getMaxValue()).isEqualTo(70);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void aFreeRunningLoopKeepsItsRateAndFavoursNoPhaseOfTheTicks(int player) {
        FrameTimer timer = new FrameTimer(new FrameLoop(60, false), player, 1, 0);
        int[] quarters = new int[4];
        long nowNs = 0;

        for (int frame = 0; frame < 1200; frame++) {
            nowNs += timer.untilFrameNs(nowNs);
            assertThat(timer.untilFrameNs(nowNs)).isZero();
            quarters[(int) (nowNs % FRAME_NS * 4 / FRAME_NS)]++;
        }

        assertThat(nowNs / 1e9).isBetween(19.7, 20.3);
        for (int frames : quarters) {
            assertThat(frames).isBetween(250, 350);
        }
    }
}
