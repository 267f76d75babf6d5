package dev.tactus.internal.loop;

import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.thread.ThreadSafe;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Wakes the network thread a {@link TickLead} before each tick, from a timer thread. A wait that ends at a caller's
 * timeout need not be exact, and gets the minimum lead.
 *
 * <p>The network thread calls every method. The timer thread shares only the volatile fields with it.
 */
@ThreadSafe
final class TickTimer implements AutoCloseable {
    private final TickLead lead = new TickLead();
    private final Supplier<TimerStep> step;
    private final Runnable onExpiry;
    private @Nullable Thread thread;
    private long alarmNs = Agent.NEVER;
    private long targetExpiryNs = Agent.NEVER;
    private long armedAlarmNs = Agent.NEVER;
    private boolean isExact;
    private volatile long periodNs;
    private volatile long expiryNs = Agent.NEVER;
    private volatile long parkedUntilNs = Agent.NEVER;
    private volatile boolean closed;

    TickTimer(Supplier<TimerStep> step, Runnable onExpiry) {
        this.step = step;
        this.onExpiry = onExpiry;
    }

    /** Sets when the next wait must end, which is at the next tick or before it. */
    void setTarget(long endNs, long tickNs) {
        if (endNs != alarmNs) {
            alarmNs = endNs;
            long leadNs = lead.ns(step.get());
            isExact = tickNs != Agent.NEVER && tickNs - endNs < leadNs;
            targetExpiryNs = endNs == Agent.NEVER ? Agent.NEVER : isExact ? tickNs - leadNs : endNs - TickLead.MIN_NS;
        }
    }

    /** When the timer ends the next sleep. */
    long targetExpiryNs() {
        return targetExpiryNs;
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
        long atNs = targetExpiryNs();
        expiryNs = atNs;
        long untilNs = parkedUntilNs;
        if (thread == null) {
            thread = DaemonThreads.start("tactus-timer", this::run);
        } else if (untilNs == Agent.NEVER || untilNs - atNs > 2 * TickLead.UP_NS) {
            LockSupport.unpark(thread);
        }
    }

    /** Adjusts the lead time after a sleep. */
    void onAwake(long nowNs) {
        if (isExact && isNear(nowNs)) {
            lead.onAwake(Deadlines.isDue(alarmNs, nowNs), step.get());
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
