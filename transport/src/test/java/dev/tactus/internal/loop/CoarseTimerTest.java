package dev.tactus.internal.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tactus.internal.client.game.FramePacer;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The short waits, on a virtual clock whose sleeps end as those of Windows do. */
class CoarseTimerTest {
    private static final long MS = 1_000_000;
    private static final long SECOND = 1000 * MS;
    private static final int TICKS = 2000;

    private final SplittableRandom random = new SplittableRandom(1);
    private TimerStep actual = TimerStep.MILLISECOND;
    private TimerStep believed = TimerStep.MILLISECOND;
    private final TickTimer timer = new TickTimer(() -> believed, () -> {});
    private long nowNs;
    private long tickNs;
    private long maxWakeUpNs = 100_000;

    /** What share of the ticks closed late, how late the worst did, and what share of the time was spent spinning. */
    private record Ticks(double late, long worstNs, double spinning) {}

    @ParameterizedTest
    @CsvSource({
        "NONE, 60, 0.01",
        "MILLISECOND, 20, 0.03",
        "MILLISECOND, 60, 0.08",
        "MILLISECOND, 240, 0.3",
        "COARSE, 20, 0.2",
        "COARSE, 60, 0.55",
        "COARSE, 120, 1"
    })
    void ticksCloseOnTimeAndTheLoopSpinsNoMoreThanTheStepDemands(TimerStep step, int tickRate, double maxSpinning) {
        actual = step;
        believed = step;
        closeTicks(tickRate);

        Ticks ticks = closeTicks(tickRate);

        assertThat(ticks.late).isLessThan(0.12);
        assertThat(ticks.worstNs).isLessThan(MS);
        assertThat(ticks.spinning).isLessThanOrEqualTo(maxSpinning);
    }

    @ParameterizedTest
    @EnumSource(names = {"MILLISECOND", "COARSE"})
    void mostTicksWouldBeLateIfTheStepWereIgnored(TimerStep step) {
        actual = step;
        believed = TimerStep.NONE;

        assertThat(closeTicks(60).late).isGreaterThan(0.7);
    }

    @Test
    void theSpinningEndsWhenTheWindowIsShownAgain() {
        actual = TimerStep.COARSE;
        believed = measure();
        assertThat(closeTicks(60).worstNs).isLessThan(MS);

        actual = TimerStep.MILLISECOND;
        believed = measure();
        assertThat(closeTicks(60).spinning).isLessThan(0.08);
    }

    @ParameterizedTest
    @EnumSource(names = {"MILLISECOND", "COARSE"})
    void theStepIsMeasuredRightlyOnABusyMachineToo(TimerStep step) {
        actual = step;
        maxWakeUpNs = 3 * MS;

        assertThat(IntStream.range(0, 1000).mapToObj(i -> measure())).containsOnly(step);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 30, 100})
    void anOverloadedMachineSeldomPassesForACoarseTimer(int maxWakeUpMs) {
        maxWakeUpNs = maxWakeUpMs * MS;

        assertThat(IntStream.range(0, 1000)
                        .filter(i -> measure() == TimerStep.COARSE)
                        .count())
                .isLessThan(10);
    }

    @ParameterizedTest
    @ValueSource(ints = {60, 144, 240})
    void framesBeginOnTimeAndKeepTheirRate(int fps) {
        FramePacer pacer = new FramePacer();
        long lateNs = 0;
        for (int frame = 0; frame <= 10 * fps; frame++) {
            long dueNs = nowNs;
            for (long waitNs = pacer.untilFrameNs(fps, nowNs); waitNs > 0; waitNs = pacer.untilFrameNs(fps, nowNs)) {
                dueNs = nowNs + waitNs;
                long wakeNs = nowNs + actual.sleepBeforeFrameNs(waitNs);
                while (nowNs < wakeNs) {
                    park(wakeNs - nowNs);
                }
                nowNs += 1_000;
            }
            lateNs += nowNs - dueNs;
        }

        assertThat(nowNs).isCloseTo(10 * SECOND, withinPercentage(0.1));
        assertThat(lateNs / (10 * fps)).isLessThan(MS / 4);
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "COARSE"})
    void noFrameIsSpunForWhereSleepsAreExactOrNobodyLooks(TimerStep step) {
        assertThat(step.sleepBeforeFrameNs(5 * MS)).isEqualTo(5 * MS);
    }

    @ParameterizedTest
    @EnumSource(TimerStep.class)
    void aSimulationThreadStopsGatheringTasksWhenItsPausesLastACoarseStep(TimerStep step) {
        actual = step;
        park(2 * MS);
        long startNs = nowNs;
        park(2 * MS);

        assertThat(SimulationPool.shouldPauseAgain(true, nowNs - startNs)).isEqualTo(step != TimerStep.COARSE);
    }

    private TimerStep measure() {
        return SystemTimer.measure(() -> nowNs, this::park);
    }

    /** Plays the network thread and the timer's thread, which parks until the timer expires. */
    private Ticks closeTicks(int tickRate) {
        long startNs = nowNs;
        long spunNs = 0;
        long worstNs = 0;
        int late = 0;
        tickNs = nowNs;
        for (int i = 0; i < TICKS; i++) {
            tickNs += SECOND / tickRate;
            timer.setTarget(tickNs, tickNs);
            if (!timer.isNear(nowNs)) {
                while (!timer.isNear(nowNs)) {
                    park(timer.targetExpiryNs() - nowNs);
                }
                timer.onAwake(nowNs);
            }
            late += nowNs > tickNs ? 1 : 0;
            worstNs = Math.max(worstNs, nowNs - tickNs);
            spunNs += Math.max(0, tickNs - nowNs);
            nowNs = Math.max(nowNs, tickNs);
        }
        return new Ticks((double) late / TICKS, worstNs, (double) spunNs / (nowNs - startNs));
    }

    /** The JVM asks Windows for whole milliseconds, rounded down but at least one. The wait ends on the next step. */
    private void park(long timeoutNs) {
        if (actual == TimerStep.NONE) {
            nowNs += timeoutNs;
        } else {
            long endNs = nowNs + Math.max(1, timeoutNs / MS) * MS;
            nowNs = (endNs + actual.ns - 1) / actual.ns * actual.ns;
        }
        nowNs += random.nextLong(maxWakeUpNs);
    }
}
