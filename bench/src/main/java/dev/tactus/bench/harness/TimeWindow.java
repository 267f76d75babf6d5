package dev.tactus.bench.harness;

/** An interval on a monotonic clock. It includes its start and excludes its end. */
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
