package dev.tactus.internal.loop;

import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.thread.ThreadSafe;

/** Arithmetic on readings of {@link System#nanoTime}, which may wrap, and on {@link Agent#NEVER}. */
@ThreadSafe
public final class Deadlines {
    private static final long MAX_TIMEOUT_NS = Long.MAX_VALUE / 4;

    private Deadlines() {}

    /** Whether a deadline has come. */
    public static boolean isDue(long deadlineNs, long nowNs) {
        return deadlineNs != Agent.NEVER && nowNs - deadlineNs >= 0;
    }

    /** The first of two deadlines. */
    public static long earlier(long firstNs, long secondNs) {
        if (firstNs == Agent.NEVER) {
            return secondNs;
        }
        return secondNs == Agent.NEVER || firstNs - secondNs <= 0 ? firstNs : secondNs;
    }

    /** The deadline of a timeout that starts now, however long or negative it is. */
    public static long after(long timeoutNs) {
        return System.nanoTime() + Math.max(0, Math.min(timeoutNs, MAX_TIMEOUT_NS));
    }
}
