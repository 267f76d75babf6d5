package dev.tactus.internal.wire;

/** How often a client may chat: some lines at once, and then one a second. */
public final class ChatLimit {
    private final int burst;

    /** When the whole burst is allowed again. */
    private long restedNs;

    /** A limit of which nothing is used at time 0. */
    public ChatLimit(int burst) {
        this.burst = burst;
    }

    /** Counts a line if it is allowed, and returns whether it is. */
    public boolean allows(long nowNs) {
        if (restedNs - nowNs > (burst - 1) * TickMath.SECOND_NS) {
            return false;
        }
        restedNs = Math.max(restedNs, nowNs) + TickMath.SECOND_NS;
        return true;
    }
}
