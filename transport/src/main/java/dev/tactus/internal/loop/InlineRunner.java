package dev.tactus.internal.loop;

import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.thread.ThreadSafe;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Runs a task for {@code threading = inline}, where the game's thread runs the loop by calling {@link #receive}, {@link
 * #work} and {@link #await}. Any thread may call the other methods.
 */
@ThreadSafe
final class InlineRunner implements LoopRunner {
    private static final long RETRY_NS = 1_000_000;

    /** Keeps another thread's {@link #stop} from unmapping memory that the loop is using. Uncontended in play. */
    private final OwnedLock inUse = new OwnedLock();

    private final EventLoop loop;
    private final AgentTask task;

    InlineRunner(EventLoop loop, AgentTask task) {
        this.loop = loop;
        this.task = task;
    }

    @Override
    public void receive() {
        if (enter()) {
            try {
                loop.receive();
                loop.forgetWake();
            } finally {
                inUse.unlock();
            }
        }
    }

    @Override
    public void work() {
        if (enter()) {
            try {
                loop.enqueue(task);
                loop.work();
            } finally {
                inUse.unlock();
            }
        }
    }

    @Override
    public void await(long timeoutNs) {
        if (enter()) {
            try {
                loop.await(Deadlines.after(timeoutNs));
            } finally {
                inUse.unlock();
            }
        }
    }

    @Override
    public void wakeAgent() {
        task.wake();
    }

    @Override
    public void wakeCaller() {
        loop.wake();
    }

    @Override
    public void stop() {
        if (inUse.isHeldByCurrentThread()) {
            throw new ClosedFromWithinException();
        }

        task.stop();
        while (!inUse.tryLock()) {
            if (inUse.isHeldByExitingThread()) {
                return;
            }
            LockSupport.parkNanos(RETRY_NS);
        }
        // An interrupted thread cannot sleep, and its goodbye should still go out.
        boolean interrupted = Thread.interrupted();
        try {
            while (!task.released.isDone()) {
                loop.await(Agent.NEVER);
                loop.receive();
                loop.work();
            }
        } finally {
            inUse.unlock();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private boolean enter() {
        if (inUse.isHeldByCurrentThread() || !inUse.tryLock()) {
            return false;
        }
        if (task.isStopping()) {
            inUse.unlock();
            return false;
        }
        return true;
    }

    private static final class OwnedLock extends ReentrantLock {
        private static final long serialVersionUID = 1;

        boolean isHeldByExitingThread() {
            Thread owner = getOwner();
            return owner != null && DaemonThreads.isExiting(owner);
        }
    }
}
