package dev.tactus.internal.relayserver;

import java.util.concurrent.TimeUnit;

/** A token bucket, kept as the time at which it will be full again. */
final class RateLimiter {
    private static final long SECOND_NS = TimeUnit.SECONDS.toNanos(1);

    private final long perSecond;
    private final long burstNs;
    private long fullNs;

    /** A full bucket. */
    RateLimiter(long perSecond, long burst, long nowNs) {
        this.perSecond = perSecond;
        burstNs = (long) ((double) burst / perSecond * SECOND_NS);
        fullNs = nowNs;
    }

    /** A bucket that holds a quarter of a second. */
    static RateLimiter ofBytes(long perSecond, long nowNs) {
        return new RateLimiter(perSecond, perSecond / 4, nowNs);
    }

    boolean allows(int amount, long nowNs) {
        return Math.max(0, fullNs - nowNs) + costNs(amount) <= burstNs;
    }

    void take(int amount, long nowNs) {
        fullNs = nowNs + Math.max(0, fullNs - nowNs) + costNs(amount);
    }

    private long costNs(int amount) {
        return amount * SECOND_NS / perSecond;
    }
}
