package dev.tactus.internal.prediction;

import static dev.tactus.internal.wire.TickMath.SECOND_NS;

import dev.tactus.internal.wire.TickMath;

/**
 * How far ahead of the server a client predicts: so far that an input sent now reaches the server just before it closes
 * the next tick that the client will predict. Times are the client's own, unless they are named as the server's.
 */
public final class PredictionLead implements ServerSchedule.Reader {
    private static final long MARGIN_NS = 2_000_000;
    private static final int JITTERS = 3;

    /**
     * An input that misses its tick adds this much lead, which then fades. Misses close together, as in an outage,
     * count once.
     */
    private static final long PENALTY_NS = 2_000_000;

    private static final long PENALTY_GAP_NS = 250_000_000;
    private static final long MAX_PENALTY_NS = 50_000_000;
    private static final double FADE_NS = 60e9;

    /** The predicted ticks run faster or slower by at most one part in so many, so that the player sees an even pace. */
    private static final int SPEED_UP_DIVISOR = 10;

    private static final int SLOW_DOWN_DIVISOR = 40;

    /** A larger change is made at once. */
    private static final long JUMP_NS = 50_000_000;

    private long nextTick;
    private long nextCloseNs;
    private int tickRate;

    /** From the client's time to the server's time at which an input will safely be there. */
    private long aheadNs;

    private long updatedNs;
    private long penalisedNs;
    private double penaltyNs;

    /**
     * Adjusts the lead to the link's latest measurements. On an asymmetric path the clock offset and half the round trip
     * are wrong by equal and opposite amounts, so their sum is still right.
     */
    public void update(ServerSchedule schedule, long clockOffsetNs, long roundTripNs, long jitterNs, long nowNs) {
        boolean wasRunning = tickRate > 0;
        schedule.read(this);
        long elapsedNs = nowNs - updatedNs;
        updatedNs = nowNs;
        penaltyNs *= Math.max(0, 1 - elapsedNs / FADE_NS);
        long errorNs = clockOffsetNs + roundTripNs / 2 + JITTERS * jitterNs + MARGIN_NS + (long) penaltyNs - aheadNs;
        aheadNs += wasRunning && Math.abs(errorNs) < JUMP_NS
                ? Math.max(-elapsedNs / SLOW_DOWN_DIVISOR, Math.min(errorNs, elapsedNs / SPEED_UP_DIVISOR))
                : errorNs;
    }

    @Override
    public void onSchedule(long tick, long closeNs, int rate) {
        nextTick = tick;
        nextCloseNs = closeNs;
        tickRate = rate;
    }

    /** An input did not make the tick at which it was aimed. */
    public void onMiss() {
        if (updatedNs - penalisedNs >= PENALTY_GAP_NS) {
            penalisedNs = updatedNs;
            penaltyNs = Math.min(MAX_PENALTY_NS, penaltyNs + PENALTY_NS);
        }
    }

    /** Whether the server is known to be closing ticks at this rate. The methods below need that. */
    public boolean isRunningAt(int rate) {
        return tickRate == rate;
    }

    /**
     * When a tick closes, on the server's clock, to 2 ns. One nanosecond is added so that rounding never makes it
     * early.
     */
    public long closeNs(long tick) {
        return tickRate == 0 ? nextCloseNs : nextCloseNs + TickMath.spanNs(tick - nextTick, tickRate) + 1;
    }

    /** When a tick is to be predicted. */
    public long dueNs(long tick) {
        return closeNs(tick) - aheadNs;
    }

    /** The first tick that an input sent now can make. */
    public long reachableTick(long nowNs) {
        return firstTickFrom(nowNs + aheadNs);
    }

    /** The first tick that closes at or after a time on the server's clock. */
    public long firstTickFrom(long serverNs) {
        return nextTick - Math.floorDiv((nextCloseNs - serverNs) * tickRate, SECOND_NS);
    }

    /** How far the time is from a tick's prediction towards the next one's, from 0 to 1. */
    public double fraction(long tick, long nowNs) {
        return Math.max(0, Math.min(1, (double) (nowNs - dueNs(tick)) * tickRate / SECOND_NS));
    }
}
