package dev.tactus.bench.harness;

/** A stretch of a monotonic clock, with its start and without its end. */
public record TimeWindow(long startNs, long endNs) {
    /** Whether a time lies inside. */
    public boolean contains(long timeNs) {
        return timeNs - startNs >= 0 && timeNs - endNs < 0;
    }

    /** The length. */
    public double seconds() {
        return (endNs - startNs) / 1e9;
    }
}
