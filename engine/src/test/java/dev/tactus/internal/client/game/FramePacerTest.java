package dev.tactus.internal.client.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.lang.management.ManagementFactory;
import java.util.LongSummaryStatistics;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FramePacerTest {
    private static final long MS = 1_000_000;
    private static final long SECOND = 1000 * MS;
    private static final long FRAME = SECOND / 60;

    private final FramePacer pacer = new FramePacer();
    private final SplittableRandom random = new SplittableRandom(1);
    private LongSummaryStatistics frames = new LongSummaryStatistics();
    private LongSummaryStatistics waits = new LongSummaryStatistics();
    private int tickRate = 60;
    private double drift;
    private long jitterNs;
    private double loss;
    private long overshootNs;
    private long nowNs;
    private long beganNs;
    private double sentNs = 7 * MS;
    private long arrivalNs = 7 * MS;

    @ParameterizedTest
    @CsvSource({
        "60,60,1",
        "30,60,1",
        "20,60,1",
        "60,120,1",
        "60,240,1",
        "120,60,5.2",
        "60,30,9.4",
        "40,60,5.2",
        "20,30,9.4"
    })
    void framesFallJustAfterTheTicksThatTheTwoRatesLetThemMeet(int ticks, int fps, double meanWaitMs) {
        tickRate = ticks;

        settleAndRun(fps);

        assertThat(waits.getAverage()).isLessThan(meanWaitMs * MS);
        assertEven(fps);
    }

    @ParameterizedTest
    @CsvSource({"60,144", "64,60", "1000,60", "59,60", "60,1000", "1,60", "60,1"})
    void theFrameRateHoldsAtAnyTickRate(int ticks, int fps) {
        tickRate = ticks;
        jitterNs = 3 * MS;

        settleAndRun(fps);

        assertEven(fps);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.001, 0.001})
    void framesFollowAServerWhoseClockDrifts(double share) {
        drift = share;

        settleAndRun(60);

        assertThat(waits.getMax()).isLessThan(2 * MS);
        assertEven(60);
    }

    @Test
    void framesMakeRoomForJitterButNotForTicksThatWereLostAndSentAgain() {
        jitterNs = 4 * MS;
        loss = 0.05;

        settleAndRun(60);

        assertThat(waits.getAverage()).isLessThan(3.5 * MS);
        assertEven(60);
    }

    @Test
    void framesStayEvenWhenTicksComeAtAnyTime() {
        jitterNs = 50 * MS;
        loss = 0.3;

        settleAndRun(60);

        assertEven(60);
    }

    @Test
    void theRateHoldsThroughAPauseAndFramesFindTheNewPhaseAfterIt() {
        settleAndRun(60);
        sentNs += 5 * SECOND + 8 * MS;
        arrivalNs = (long) sentNs;

        run(60, 6);
        assertEven(60);

        run(60, 5);
        assertThat(waits.getMax()).isLessThan(MS);
    }

    @Test
    void sleepsThatOvershootDoNotLowerTheRate() {
        overshootNs = 3 * MS / 2;

        settleAndRun(60);

        assertThat(frames.getAverage()).isCloseTo(FRAME, withinPercentage(0.05));
    }

    @ParameterizedTest
    @ValueSource(ints = {18, 25, 40, 1000})
    void noBurstOfShortFramesFollowsALongOne(int lengthMs) {
        settleAndRun(60);
        nowNs += lengthMs * MS;
        frame(60);

        frames = new LongSummaryStatistics();
        frame(60);
        assertThat(frames.getMin()).isGreaterThanOrEqualTo(FRAME * 7 / 8);

        run(60, 2);
        assertEven(60);
    }

    @Test
    void anotherRateCountsFromTheFrameThatBeganLast() {
        settleAndRun(1);

        assertThat(pacer.untilFrameNs(100, nowNs + MS)).isEqualTo(9 * MS);
    }

    @Test
    void pacingAllocatesNothing() {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        jitterNs = 4 * MS;
        settleAndRun(60);

        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 10_000; i++) {
            frame(60);
        }

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(10_000);
    }

    private void assertEven(int fps) {
        long periodNs = SECOND / fps;
        assertThat(frames.getMin()).isGreaterThanOrEqualTo(periodNs - periodNs / 50);
        assertThat(frames.getMax()).isLessThanOrEqualTo(periodNs + periodNs / 50);
        assertThat(frames.getAverage()).isCloseTo(periodNs, withinPercentage(0.5));
    }

    private void settleAndRun(int fps) {
        run(fps, 2);
        run(fps, 60);
    }

    private void run(int fps, int seconds) {
        frames = new LongSummaryStatistics();
        waits = new LongSummaryStatistics();
        for (int i = 0; i < fps * seconds; i++) {
            frame(fps);
        }
    }

    private void frame(int fps) {
        long waitNs = pacer.untilFrameNs(fps, nowNs);
        if (waitNs > 0) {
            nowNs += waitNs + random.nextLong(overshootNs + 1);
        }
        while (arrivalNs <= nowNs) {
            pacer.onTickReady(arrivalNs, tickRate);
            waits.accept(nowNs - arrivalNs);
            sentNs += (1 + drift) * SECOND / tickRate;
            long repairNs = random.nextDouble() < loss ? 8 * MS : 0;
            arrivalNs = Math.max(arrivalNs, (long) sentNs + random.nextLong(jitterNs + 1) + repairNs);
        }
        if (waitNs > 0 && pacer.untilFrameNs(fps, nowNs) != 0) {
            throw new AssertionError("A tick delayed the frame");
        }
        frames.accept(nowNs - beganNs);
        beganNs = nowNs;
    }
}
