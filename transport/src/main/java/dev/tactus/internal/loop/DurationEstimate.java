package dev.tactus.internal.loop;

/** How long before a tick some recurring work should not begin: a little more than it has lately taken at worst. */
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
