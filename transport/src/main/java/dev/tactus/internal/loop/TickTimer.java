package dev.tactus.internal.loop;

import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.thread.ThreadSafe;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Wakes the network thread shortly before each tick, from a timer thread. The lead time adapts to this machine's
 * wake-up latency, so that nine sleeps in ten end before their tick and little time is left to spin. A wait that ends
 * at a caller's timeout need not be exact, and gets the minimum lead.
 *
 * <p>The network thread calls every method. The timer thread shares only the volatile fields with it.
 */
@ThreadSafe
final class TickTimer implements AutoCloseable {
    /** How much Linux adds to a thread's sleep. */
    private static final long MIN_LEAD_NS = 50_000;

    private static final long MAX_LEAD_NS = 250_000;
    private static final long LEAD_DOWN_NS = 1_000;
    private static final long LEAD_UP_NS = 9 * LEAD_DOWN_NS;

    private final Runnable onExpiry;
    private @Nullable Thread thread;
    private long leadNs = 150_000;
    private long alarmNs = Agent.NEVER;
    private long targetExpiryNs = Agent.NEVER;
    private long armedAlarmNs = Agent.NEVER;
    private boolean isExact;
    private volatile long periodNs;
    private volatile long expiryNs = Agent.NEVER;
    private volatile long parkedUntilNs = Agent.NEVER;
    private volatile boolean closed;

    TickTimer(Runnable onExpiry) {
        this.onExpiry = onExpiry;
    }

    /** Sets when the next wait must end, which is at the next tick or before it. */
    void setTarget(long endNs, long tickNs) {
        if (endNs != alarmNs) {
            alarmNs = endNs;
            isExact = tickNs != Agent.NEVER && tickNs - endNs < leadNs;
            targetExpiryNs = endNs == Agent.NEVER ? Agent.NEVER : isExact ? tickNs - leadNs : endNs - MIN_LEAD_NS;
        }
    }

    /** Whether it is too late to sleep. */
    boolean isNear(long nowNs) {
        return Deadlines.isDue(targetExpiryNs, nowNs);
    }

    /** Starts the timer. At a steady tick rate its thread has predicted the expiry, so no system call is needed. */
    void arm() {
        if (alarmNs == armedAlarmNs || alarmNs == Agent.NEVER) {
            return;
        }
        periodNs = isExact && armedAlarmNs != Agent.NEVER ? alarmNs - armedAlarmNs : 0;
        armedAlarmNs = alarmNs;
        long atNs = targetExpiryNs;
        expiryNs = atNs;
        long untilNs = parkedUntilNs;
        if (thread == null) {
            thread = DaemonThreads.start("tactus-timer", this::run);
        } else if (untilNs == Agent.NEVER || untilNs - atNs > 2 * LEAD_UP_NS) {
            LockSupport.unpark(thread);
        }
    }

    /** Adjusts the lead time after a sleep: up if it ended late, and a little down if not. */
    void onAwake(long nowNs) {
        if (isExact && isNear(nowNs)) {
            long changeNs = Deadlines.isDue(alarmNs, nowNs) ? LEAD_UP_NS : -LEAD_DOWN_NS;
            leadNs = Math.max(MIN_LEAD_NS, Math.min(MAX_LEAD_NS, leadNs + changeNs));
        }
    }

    @Override
    public void close() {
        closed = true;
        if (thread != null) {
            LockSupport.unpark(thread);
            DaemonThreads.join(thread);
        }
    }

    private void run() {
        long firedNs = Agent.NEVER;
        while (!closed) {
            long atNs = expiryNs;
            long nowNs = System.nanoTime();
            if (atNs != firedNs && Deadlines.isDue(atNs, nowNs)) {
                firedNs = atNs;
                onExpiry.run();
                continue;
            }
            long untilNs = atNs == firedNs ? atNs + periodNs : atNs;
            boolean isGuessPast = Deadlines.isDue(untilNs, nowNs);
            parkedUntilNs = isGuessPast ? Agent.NEVER : untilNs;
            if (expiryNs == atNs) {
                LockSupport.parkNanos(isGuessPast ? Long.MAX_VALUE : untilNs - nowNs);
            }
        }
    }
}
