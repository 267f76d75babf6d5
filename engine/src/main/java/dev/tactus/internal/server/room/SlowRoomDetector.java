package dev.tactus.internal.server.room;

/** Notices that a room's simulation is over a second behind its ticks, and has that reported every ten seconds. */
final class SlowRoomDetector {
    private static final long THRESHOLD_NS = 1_000_000_000;
    private static final long REPEAT_NS = 10_000_000_000L;

    /**
     * How long a room must be behind before that is reported. When the tick rate drops, a few waiting ticks briefly
     * count as seconds.
     */
    private static final long PATIENCE_NS = 200_000_000;

    private final StallReporter reporter;
    private long dueNs;

    SlowRoomDetector(StallReporter reporter) {
        this.reporter = reporter;
    }

    void check(long behindNs, long nowNs) {
        if (behindNs <= THRESHOLD_NS) {
            dueNs = Math.max(dueNs, nowNs + PATIENCE_NS);
        } else if (nowNs >= dueNs && reporter.reportSlow(behindNs)) {
            dueNs = nowNs + REPEAT_NS;
        }
    }
}
