package dev.tactus.internal.shutdown;

import dev.tactus.internal.loop.DaemonThreads;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A reentrant lock around the calls to a client or an offline match. In play only the game's thread takes it, at the
 * cost of one compare-and-set. The shutdown hook waits for the game's call to return, or takes the lock from a call
 * that never will: one that is inside {@code System.exit}, or has hung.
 */
final class CallerLock {
    private static final long HUNG_NS = TimeUnit.SECONDS.toNanos(10);
    private static final long POLL_NS = TimeUnit.MILLISECONDS.toNanos(1);

    private final AtomicReference<@Nullable Thread> owner = new AtomicReference<>();
    private final AtomicInteger waiting = new AtomicInteger();
    private volatile boolean closing;

    /** Returns whether this is the thread's outermost call. Pass that to {@link #leave}. */
    boolean enter() {
        Thread caller = Thread.currentThread();
        if (caller.equals(owner.get())) {
            return false;
        }
        // A game that polls without a pause must not keep a waiting thread out.
        if (waiting.get() > 0 || !owner.compareAndSet(null, caller)) {
            awaitTurn(caller);
        }
        return true;
    }

    void leave(boolean outermost) {
        if (outermost) {
            owner.compareAndSet(Thread.currentThread(), null);
        }
    }

    /** Runs a close under the lock. Saving may take long, so a close counts as hung only if its thread is blocked. */
    void close(Runnable action) {
        boolean outermost = enter();
        boolean wasClosing = closing;
        closing = true;
        try {
            action.run();
        } finally {
            closing = wasClosing;
            leave(outermost);
        }
    }

    private void awaitTurn(Thread caller) {
        long startNs = System.nanoTime();
        waiting.incrementAndGet();
        Thread current;
        do {
            LockSupport.parkNanos(POLL_NS);
            current = owner.get();
        } while (!(current == null || isLost(current, startNs)) || !owner.compareAndSet(current, caller));
        waiting.decrementAndGet();
    }

    private boolean isLost(Thread current, long startNs) {
        boolean hasHung = ShutdownHook.isRunning()
                && System.nanoTime() - startNs > HUNG_NS
                && (!closing || DaemonThreads.isBlocked(current));
        return hasHung || DaemonThreads.isExiting(current);
    }
}
