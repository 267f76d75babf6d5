package dev.tactus.internal.wire;

/** How often a client is repaired: three times in any five minutes. A game that needs more is not deterministic. */
public final class DesyncLimit {
    private static final long WINDOW_NS = 300_000_000_000L;

    private final long[] repairsNs = {-WINDOW_NS, -WINDOW_NS, -WINDOW_NS};
    private int oldest;

    /** Counts a desync, and returns whether to repair it. */
    public boolean allowsRepair(long nowNs) {
        if (nowNs - repairsNs[oldest] < WINDOW_NS) {
            return false;
        }
        repairsNs[oldest] = nowNs;
        oldest = (oldest + 1) % repairsNs.length;
        return true;
    }

    /** What the player is told when the limit is reached. */
    public static String message(long tick) {
        return "This client's state keeps differing from the server's, last at tick " + tick + ".";
    }
}
