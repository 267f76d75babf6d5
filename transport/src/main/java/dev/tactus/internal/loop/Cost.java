package dev.tactus.internal.loop;

/** How long before a tick some recurring work should not begin: a little more than it has lately taken at worst. */
final class Cost {
    private static final long LEAST_NS = 300_000;
    private static final long MOST_NS = 8_000_000;
    private static final int FADING = 8;

    private long marginNs = LEAST_NS;

    long marginNs() {
        return marginNs;
    }

    void record(long tookNs) {
        long fadedNs = Math.max(LEAST_NS, marginNs - marginNs / FADING);
        marginNs = Math.min(MOST_NS, Math.max(fadedNs, tookNs + tookNs / 2));
    }
}
