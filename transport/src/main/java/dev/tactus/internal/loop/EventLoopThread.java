package dev.tactus.internal.loop;

import dev.tactus.config.Threading;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.thread.ThreadSafe;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Owns an event loop and, unless threading is inline, the network thread that runs it. Any thread may call its methods.
 */
@ThreadSafe
public final class EventLoopThread implements AutoCloseable {
    private static final long RETRY_NS = TimeUnit.MILLISECONDS.toNanos(10);

    private final EventLoop loop;
    private final Threading threading;
    private final String name;
    private @Nullable Thread thread;
    private volatile boolean closed;

    /** Until the first {@link #run}, the calling thread may set the loop up. */
    public EventLoopThread(EventLoop loop, Threading threading, String name) {
        this.loop = loop;
        this.threading = threading;
        this.name = name;
    }

    /** The runner for a task, which starts with the task's first wake. Inline, there is only one task. */
    public synchronized LoopRunner run(AgentTask task) {
        if (threading == Threading.INLINE) {
            return new InlineRunner(loop, task);
        }
        if (thread == null) {
            thread = DaemonThreads.start(name, this::runLoop);
        }
        return new BackgroundRunner(thread, task);
    }

    /** Ends the thread and releases the loop. Every runner must have stopped. */
    @Override
    public synchronized void close() {
        closed = true;
        if (thread == null) {
            loop.close();
        } else {
            loop.wake();
            DaemonThreads.join(thread);
        }
    }

    private void runLoop() {
        while (!closed) {
            try {
                // Interrupts are ignored: only close ends this thread, and an interrupt would make each wait return at
                // once.
                Thread.interrupted();
                loop.pauseToBatch();
                loop.await(Agent.NEVER);
                loop.receive();
            } catch (Throwable t) {
                // The loop keeps running after a failure, because each task's owner still waits for it to be released.
                loop.failAll(t);
                LockSupport.parkNanos(RETRY_NS);
            }
            loop.work();
        }
        loop.close();
    }
}
