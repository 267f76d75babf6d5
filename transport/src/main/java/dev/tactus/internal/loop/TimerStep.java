package dev.tactus.internal.loop;

import dev.tactus.internal.thread.ThreadSafe;

/** How far apart the moments are at which the system can end a timed wait. A wait may end up to one step late. */
@ThreadSafe
enum TimerStep {
    /** Linux and macOS end a wait at any moment. */
    NONE(0),

    /** Windows at its best. */
    MILLISECOND(1_000_000),

    /** Windows while the process's windows are hidden. */
    COARSE(15_625_000);

    final long ns;

    TimerStep(long ns) {
        this.ns = ns;
    }

    /**
     * How long a caller may sleep whose frame begins after {@code timeoutNs}. It spins for the rest, since late frames
     * would lower a high frame rate. Nobody sees the frames of a hidden window, so those may be late. The margin
     * is two steps, because the shortest sleep lasts that long if it begins just after a step.
     */
    long sleepBeforeFrameNs(long timeoutNs) {
        return this == MILLISECOND ? Math.max(0, timeoutNs - 2 * ns) : timeoutNs;
    }
}
