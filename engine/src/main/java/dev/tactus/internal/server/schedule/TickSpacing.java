package dev.tactus.internal.server.schedule;

import dev.tactus.internal.wire.TickMath;
import java.util.BitSet;

/**
 * Spreads the ticks of rooms over the period. Each room has a place, and the places lie at 0, 1/2, 1/4, 3/4, 1/8 and so
 * on of it, so they are about even for any number of rooms and none has to move when another opens.
 */
public final class TickSpacing {
    private static final long SECOND_NS = 1_000_000_000;

    /** Ticks closer than this share one wake-up, which costs more than a small room's sends do. */
    private static final long LEAST_GAP_NS = 500_000;

    private final BitSet taken = new BitSet();
    private long originNs;

    public int take() {
        int place = taken.nextClearBit(0);
        taken.set(place);
        return place;
    }

    public void release(int place) {
        taken.clear(place);
    }

    /** Moves all places so that this one falls on the given time. It is for a room that is the only one to tick. */
    public void anchor(int place, int tickRate, long timeNs) {
        originNs = timeNs - offsetNs(place, tickRate);
    }

    /** Of the times at which a room in this place can tick, the nearest to {@code timeNs}. */
    public long nearestNs(int place, int tickRate, long timeNs) {
        long intoSecondNs = Math.floorMod(timeNs - originNs - offsetNs(place, tickRate), SECOND_NS);
        long beats = (intoSecondNs * tickRate + SECOND_NS / 2) / SECOND_NS;
        return timeNs - intoSecondNs + TickMath.spanNs(beats, tickRate);
    }

    private static long offsetNs(int place, int tickRate) {
        long periodNs = SECOND_NS / tickRate;
        int places = Integer.highestOneBit((int) (periodNs / LEAST_GAP_NS));
        return (periodNs * Integer.toUnsignedLong(Integer.reverse(place % places))) >>> Integer.SIZE;
    }
}
