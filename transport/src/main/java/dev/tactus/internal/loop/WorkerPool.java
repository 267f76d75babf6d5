package dev.tactus.internal.loop;

import dev.tactus.internal.thread.ThreadSafe;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Runs costly or blocking tasks in parallel, on threads that end after 5 s idle. Any thread may submit a task. */
@ThreadSafe
public final class WorkerPool implements Executor, AutoCloseable {
    private static final int MAX_TASKS = 16_384;
    private static final long CLOSE_NS = TimeUnit.SECONDS.toNanos(5);

    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private final ThreadPoolExecutor pool;

    /** Starts no thread until there is a task. */
    public WorkerPool(int maxThreads) {
        this(
                maxThreads,
                maxThreads,
                new LinkedBlockingQueue<>(MAX_TASKS),
                MAX_TASKS + " slow tasks are already waiting");
    }

    private WorkerPool(int threadsBeforeQueueing, int maxThreads, BlockingQueue<Runnable> queue, String whenFull) {
        pool = new ThreadPoolExecutor(
                threadsBeforeQueueing, maxThreads, 5, TimeUnit.SECONDS, queue, this::newThread, (task, full) -> {
                    if (!full.isShutdown()) {
                        throw new RejectedExecutionException(whenFull);
                    }
                });
        pool.allowCoreThreadTimeOut(true);
    }

    /** Gives each task an idle thread or a new one, and rejects it if all are busy. No task waits for another. */
    public static WorkerPool withoutQueue(int maxThreads) {
        return new WorkerPool(0, maxThreads, new SynchronousQueue<>(), maxThreads + " are still running");
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }

    /** Drops waiting and later tasks, interrupts the running ones and waits for them. */
    @Override
    public void close() {
        pool.shutdownNow();
        long deadlineNs = Deadlines.after(CLOSE_NS);
        threads.forEach(thread -> DaemonThreads.join(thread, deadlineNs));
    }

    private Thread newThread(Runnable worker) {
        threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
        Thread thread = DaemonThreads.create("tactus-worker", worker);
        threads.add(thread);
        return thread;
    }
}
