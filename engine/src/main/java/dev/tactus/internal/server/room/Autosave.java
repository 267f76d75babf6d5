package dev.tactus.internal.server.room;

import dev.tactus.internal.server.storage.SaveQueue;
import java.time.Duration;

/** Decides when a room's timer saves it. */
final class Autosave {
    /** How soon a failed save is tried again while ticks are going unrecorded. */
    private static final long RETRY_NS = 5_000_000_000L;

    private final SaveQueue saves;
    private final long intervalNs;
    private long startedNs;
    private long savedTick;

    Autosave(SaveQueue saves, Duration interval) {
        this.saves = saves;
        intervalNs = interval.toNanos();
    }

    /** Starts the interval again. Call it when a match begins, since that makes a save of its own. */
    void restart(long tick, long nowNs) {
        savedTick = tick;
        startedNs = nowNs;
    }

    /**
     * Whether to save now. A world that stands still is not saved again, and nor is one whose last save is under way.
     */
    boolean isDue(long tick, long nowNs) {
        long waitNs = saves.isLosingTicks() ? Math.min(RETRY_NS, intervalNs) : intervalNs;
        if (nowNs - startedNs < waitNs || !saves.isIdle()) {
            return false;
        }
        boolean due = tick != savedTick || saves.hasLastFailed();
        restart(tick, nowNs);
        return due;
    }
}
