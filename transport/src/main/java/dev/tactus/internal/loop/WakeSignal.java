package dev.tactus.internal.loop;

import dev.tactus.config.Idle;
import dev.tactus.internal.thread.ThreadSafe;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Lets any thread wake one waiting thread. A signal raised while nobody waits is kept for the next wait. */
@ThreadSafe
final class WakeSignal {
    private final AtomicBoolean raised = new AtomicBoolean();
    private final Idle idle;
    private volatile @Nullable Thread parked;

    WakeSignal(Idle idle) {
        this.idle = idle;
    }

    void raise() {
        if (!raised.getAndSet(true)) {
            LockSupport.unpark(parked);
        }
    }

    /** Returns on a signal, on the timeout, or if the thread is interrupted. */
    @SuppressWarnings("ThreadPriorityCheck") // Nothing but speed depends on the yield.
    void await(long timeoutNs) {
        long deadlineNs = Deadlines.after(timeoutNs);
        Thread thread = Thread.currentThread();
        parked = idle == Idle.SLEEP ? thread : null;
        long leftNs = deadlineNs - System.nanoTime();
        while (!raised.get() && leftNs > 0 && !thread.isInterrupted()) {
            if (idle == Idle.SLEEP) {
                LockSupport.parkNanos(leftNs);
            } else {
                // The network thread that will raise the signal may need this very core.
                Thread.yield();
            }
            leftNs = deadlineNs - System.nanoTime();
        }
        parked = null;
        raised.getAndSet(false);
    }
}
