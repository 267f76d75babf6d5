package dev.tactus.internal.client.game;

import static dev.tactus.internal.wire.TickMath.SECOND_NS;

/**
 * Decides when a game's frames begin. They are evenly spaced, and shift a little in each frame until they fall just
 * after the ticks become ready to step. No frame ever waits for a tick, so late and lost bundles cannot lower the frame
 * rate. It reads no clock, and one thread uses it.
 */
public final class FramePacer {
    /** A frame is made longer or shorter by at most one part in this many, to move towards the ticks. */
    private static final int SHIFT_DIVISOR = 50;

    /**
     * The frame after one that began late is shorter by at most one part in this many. That keeps the rate although
     * sleeps overshoot. The rest of a longer delay is not made up.
     */
    private static final int CATCH_UP_DIVISOR = 8;

    private final ArrivalPhase phase = new ArrivalPhase();
    private int framesPerSecond;
    private long beganNs;
    private long dueNs;

    /** Learns that a tick became ready to step at this time. Repeating the last time changes nothing. */
    public void onTickReady(long readyNs, int tickRate) {
        if (framesPerSecond > 0) {
            phase.add(readyNs, tickRate, framesPerSecond);
        }
    }

    /**
     * How long until the next frame. If that is 0, the frame has begun, and the next call is about the one after it.
     */
    public long untilFrameNs(int rate, long nowNs) {
        long periodNs = SECOND_NS / rate;
        if (rate != framesPerSecond) {
            dueNs = framesPerSecond == 0 ? nowNs : beganNs + periodNs;
            framesPerSecond = rate;
        }
        if (dueNs - nowNs > 0) {
            return dueNs - nowNs;
        }
        long maxShiftNs = periodNs / SHIFT_DIVISOR;
        long nextNs = dueNs + periodNs;
        nextNs += Math.max(-maxShiftNs, Math.min(maxShiftNs, phase.shiftNs(nextNs, rate)));
        beganNs = nowNs;
        dueNs = nowNs + Math.max(nextNs - nowNs, periodNs - periodNs / CATCH_UP_DIVISOR);
        return 0;
    }
}
