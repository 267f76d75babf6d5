package dev.tactus.internal.simnet;

import java.util.SplittableRandom;

/**
 * One direction of a link: decides whether and when each datagram arrives. It holds no bytes, reads no clock and does
 * not allocate. The same seed and the same calls give the same answers. One thread at a time may use it.
 */
public final class Route {
    private static final long NANOS_PER_SECOND = 1_000_000_000L;

    /**
     * A duplicate can always arrive up to this long after its original, so that another datagram can come between them.
     */
    private static final long DUPLICATE_SPREAD_NS = 2_000_000;

    private final SplittableRandom random;
    private final long[] counts = new long[RouteCounter.values().length];
    private final long[] arrivalsNs = new long[2];
    private Conditions conditions;
    private long bytesSent;
    private long lastArrivalNs;
    private long lineFreeNs;
    private boolean burstsPlanned;
    private long burstStartNs;
    private long burstEndNs;

    /** Creates a route with no datagram in flight. */
    public Route(Conditions conditions, long seed) {
        this.conditions = conditions;
        this.random = new SplittableRandom(seed);
    }

    /** The conditions in force. */
    public Conditions conditions() {
        return conditions;
    }

    /** Changes the conditions for datagrams from now on. */
    public void set(Conditions value) {
        burstsPlanned &= value.burstGapNs == conditions.burstGapNs && value.burstLengthNs == conditions.burstLengthNs;
        conditions = value;
    }

    /**
     * Offers a datagram.
     *
     * @param bytes its size on the line, with whatever headers should count against the rate
     * @param nowNs a monotonic time with any origin
     * @return how many copies arrive, 0 to 2, each at its {@link #arrivalNs}
     */
    public int send(int bytes, long nowNs) {
        if (counts[RouteCounter.SENT.ordinal()]++ == 0) {
            lastArrivalNs = nowNs - 1;
            lineFreeNs = nowNs;
        }
        bytesSent += bytes;
        if (conditions.cut) {
            return drop(RouteCounter.CUT);
        }
        long departureNs = nowNs;
        if (conditions.bitsPerSecond > 0) {
            long waitNs = Math.max(0, lineFreeNs - nowNs);
            if (waitNs > conditions.queueNs) {
                return drop(RouteCounter.OVERFLOWED);
            }
            departureNs += waitNs + bytes * 8L * NANOS_PER_SECOND / conditions.bitsPerSecond;
            lineFreeNs = departureNs;
        }
        if (isInBurst(nowNs)) {
            return drop(RouteCounter.LOST_IN_BURST);
        }
        if (happens(conditions.loss)) {
            return drop(RouteCounter.LOST);
        }
        return schedule(departureNs);
    }

    /** When a copy of the last datagram arrives. Datagrams that keep their order never share a time. */
    public long arrivalNs(int copy) {
        return arrivalsNs[copy];
    }

    /** The value of a counter. */
    public long count(RouteCounter counter) {
        return counts[counter.ordinal()];
    }

    /** The bytes of all datagrams offered. */
    public long bytesSent() {
        return bytesSent;
    }

    private int schedule(long departureNs) {
        long arrivalNs = departureNs + conditions.delayNs + upTo(conditions.jitterNs);
        if (arrivalNs - lastArrivalNs <= 0) {
            arrivalNs = lastArrivalNs + 1;
        }
        lastArrivalNs = arrivalNs;
        if (happens(conditions.reordering)) {
            counts[RouteCounter.REORDERED.ordinal()]++;
            arrivalNs += upTo(conditions.reorderDelayNs);
        }
        arrivalsNs[0] = arrivalNs;
        if (!happens(conditions.duplication)) {
            return 1;
        }
        counts[RouteCounter.DUPLICATED.ordinal()]++;
        arrivalsNs[1] = arrivalNs + 1 + upTo(Math.max(conditions.reorderDelayNs, DUPLICATE_SPREAD_NS));
        return 2;
    }

    private boolean isInBurst(long nowNs) {
        if (conditions.burstLengthNs == 0) {
            return false;
        }
        if (!burstsPlanned) {
            burstsPlanned = true;
            burstEndNs = nowNs;
        }
        while (nowNs - burstEndNs >= 0) {
            burstStartNs = burstEndNs + exponential(conditions.burstGapNs);
            burstEndNs = burstStartNs + 1 + exponential(conditions.burstLengthNs);
        }
        return nowNs - burstStartNs >= 0;
    }

    private int drop(RouteCounter counter) {
        counts[counter.ordinal()]++;
        return 0;
    }

    private boolean happens(double share) {
        return share > 0 && random.nextDouble() < share;
    }

    private long upTo(long limitNs) {
        return limitNs == 0 ? 0 : random.nextLong(limitNs + 1);
    }

    private long exponential(long meanNs) {
        return (long) (-meanNs * StrictMath.log(1 - random.nextDouble()));
    }
}
