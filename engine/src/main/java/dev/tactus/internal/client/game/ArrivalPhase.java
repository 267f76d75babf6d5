package dev.tactus.internal.client.game;

import static dev.tactus.internal.wire.TickMath.SECOND_NS;

/**
 * Finds where frames should lie so that the recent ticks would have waited least for them.
 *
 * <p>Shifting all frames by one <em>cycle</em>, a second divided by the least common multiple of the two rates, leaves
 * those waits as they were. At 60 frames a second a cycle is a frame for 20, 30 or 60 ticks a second, and half a frame
 * for 40 or 120. So only a time's place within a cycle matters: its phase.
 */
final class ArrivalPhase {
    /** How many ticks are remembered: half a second of them at 60 a second. */
    private static final int SAMPLES = 32;

    /**
     * Each tick counts as this much later than it was. The margin also lets frames follow ticks that come later and
     * later with inline threading, where an arrival during a frame is not seen until the frame's end.
     */
    private static final long MARGIN_NS = 500_000;

    /** With a shorter cycle, as at 144 frames and 60 ticks a second, every phase is about as good as the best. */
    private static final long MIN_CYCLE_NS = 2_000_000;

    private final long[] phasesNs = new long[SAMPLES];
    private int count;
    private int next;
    private int tickRate;
    private int frameRate;
    private long cyclesPerSecond = 1;
    private long cycleNs = SECOND_NS;
    private long lastReadyNs;
    private long targetNs;

    void add(long readyNs, int ticksPerSecond, int framesPerSecond) {
        if (readyNs == lastReadyNs) {
            return;
        }
        lastReadyNs = readyNs;
        if (ticksPerSecond != tickRate || framesPerSecond != frameRate) {
            tickRate = ticksPerSecond;
            frameRate = framesPerSecond;
            cyclesPerSecond = (long) tickRate * frameRate / greatestCommonDivisor(tickRate, frameRate);
            cycleNs = SECOND_NS / cyclesPerSecond;
            count = 0;
            next = 0;
        }
        if (cycleNs >= MIN_CYCLE_NS) {
            phasesNs[next] = phaseOf(readyNs + MARGIN_NS);
            next = (next + 1) % SAMPLES;
            count = Math.min(SAMPLES, count + 1);
            chooseTarget();
        }
    }

    /** The shortest move, forwards or backwards, that brings a frame to the best phase, or 0 if none is known. */
    long shiftNs(long frameNs, int framesPerSecond) {
        if (count == 0 || framesPerSecond != frameRate) {
            return 0;
        }
        return Math.floorMod(targetNs - phaseOf(frameNs) + cycleNs / 2, cycleNs) - cycleNs / 2;
    }

    /**
     * The best phase is always that of a tick. The target stays unless moving saves half of what one missed frame
     * costs.
     */
    private void chooseTarget() {
        long leastNs = totalWaitNs(targetNs) - cycleNs / 2;
        for (int i = 0; i < count; i++) {
            long waitNs = totalWaitNs(phasesNs[i]);
            if (waitNs < leastNs || count == 1) {
                leastNs = waitNs;
                targetNs = phasesNs[i];
            }
        }
    }

    private long totalWaitNs(long framePhaseNs) {
        long totalNs = 0;
        for (int i = 0; i < count; i++) {
            long waitNs = framePhaseNs - phasesNs[i];
            totalNs += waitNs < 0 ? waitNs + cycleNs : waitNs;
        }
        return totalNs;
    }

    /** Exact for any time, although a cycle need not be a whole number of nanoseconds. */
    private long phaseOf(long timeNs) {
        return Math.floorMod(timeNs, SECOND_NS) * cyclesPerSecond % SECOND_NS / cyclesPerSecond;
    }

    private static int greatestCommonDivisor(int one, int other) {
        return other == 0 ? one : greatestCommonDivisor(other, one % other);
    }
}
