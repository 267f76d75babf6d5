package dev.tactus.internal.loop;

import dev.tactus.internal.thread.OwnedBy;

/**
 * Estimates how long some recurring work takes, so that it is not started just before a tick. The estimate is 1.5 times
 * the longest recent run, and decays with each shorter one.
 */
@OwnedBy(OwnedBy.Role.NETWORK)
final class DurationEstimate {
    private static final long MIN_NS = 300_000;
    private static final long MAX_NS = 8_000_000;
    private static final int DECAY_DIVISOR = 8;

    private long marginNs = MIN_NS;

    long marginNs() {
        return marginNs;
    }

    void record(long tookNs) {
        long decayedNs = Math.max(MIN_NS, marginNs - marginNs / DECAY_DIVISOR);
        marginNs = Math.min(MAX_NS, Math.max(decayedNs, tookNs + tookNs / 2));
    }
}
