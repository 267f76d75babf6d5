package dev.tactus.internal.loop;

import dev.tactus.config.Idle;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.thread.ThreadSafe;
import java.lang.System.Logger.Level;
import java.util.Arrays;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.agrona.concurrent.ManyToManyConcurrentArrayQueue;

/**
 * Runs the rooms' simulation tasks in order of arrival, on a few threads. When a task has run for over 100 ms, an extra
 * thread may start, so a game that hangs delays other rooms only that long.
 *
 * <p>Any thread may call {@link #execute}, which neither allocates nor blocks: a supervisor thread starts the workers.
 */
@ThreadSafe
public final class SimulationPool implements Executor, AutoCloseable {
    private static final System.Logger LOG = System.getLogger(SimulationPool.class.getName());
    private static final int MIN_CAPACITY = 4096;
    private static final long LONG_TASK_NS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long POLL_NS = TimeUnit.MILLISECONDS.toNanos(10);

    /** Waking a worker costs more than a small step. So while tasks come more often than this, one pauses and takes them together. */
    private static final long BATCH_NS = TimeUnit.MILLISECONDS.toNanos(2);

    /** Closing gives up on a task that has run for so long. */
    private static final long HUNG_NS = TimeUnit.SECONDS.toNanos(10);

    private static final long LAST_WAIT_NS = TimeUnit.SECONDS.toNanos(1);

    private final ManyToManyConcurrentArrayQueue<Runnable> tasks;
    private final AtomicInteger batching = new AtomicInteger();
    private final LongSupplier clockNs;
    private final WakeSignal backlog = new WakeSignal(Idle.SLEEP);
    private final Thread supervisor = DaemonThreads.create("tactus-pool-manager", this::supervise);
    private final int threads;
    private final int maxThreads;
    private volatile Worker[] workers = new Worker[0];
    private volatile boolean closed;

    /**
     * A pool that has yet to {@link #start}.
     *
     * @param threads how many run tasks that return promptly
     * @param maxThreads how many there can be, with those that are held: one for each task that can be under way
     */
    public SimulationPool(int threads, int maxThreads) {
        this(threads, maxThreads, System::nanoTime);
    }

    SimulationPool(int threads, int maxThreads, LongSupplier clockNs) {
        // A room whose match has just ended has a task for that match and one for the next.
        tasks = new ManyToManyConcurrentArrayQueue<>(Math.max(MIN_CAPACITY, 2 * maxThreads));
        this.clockNs = clockNs;
        this.threads = threads;
        this.maxThreads = maxThreads;
    }

    /** Starts the first thread. Tasks handed over earlier wait for this. */
    public void start() {
        addWorker();
        supervisor.start();
    }

    @Override
    public void execute(Runnable task) {
        if (!tasks.offer(task)) {
            throw new RejectedExecutionException(tasks.capacity() + " simulation tasks are already waiting");
        }
        if (batching.get() == 0 && !wakeOne()) {
            backlog.raise();
        }
    }

    /**
     * Waits for all tasks, including those that they submit, however long they take together. A single task that has
     * run for 10 s, or has called {@code System.exit}, is interrupted and abandoned.
     */
    @Override
    public void close() {
        boolean interrupted = false;
        while (!closed && isMakingProgress()) {
            interrupted |= Thread.interrupted();
            LockSupport.parkNanos(POLL_NS / 10);
        }
        closed = true;
        backlog.raise();
        LockSupport.unpark(supervisor);
        DaemonThreads.join(supervisor);
        Worker[] left = workers;
        for (Worker worker : left) {
            if (!worker.isCaller()) {
                worker.thread.interrupt();
            }
        }
        long lastNs = Deadlines.after(LAST_WAIT_NS);
        for (Worker worker : left) {
            DaemonThreads.join(worker.thread, lastNs);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Whether a task is running or can still start. Reads the queue first, since tasks move from it to workers. */
    private boolean isMakingProgress() {
        boolean waiting = !tasks.isEmpty();
        long nowNs = clockNs.getAsLong();
        Worker[] current = workers;
        for (Worker worker : current) {
            if (!worker.isCaller()
                    && !worker.idle.get()
                    && !worker.hasRunFor(HUNG_NS, nowNs)
                    && !DaemonThreads.isExiting(worker.thread)) {
                return true;
            }
        }
        return (waiting || !tasks.isEmpty()) && (wakeOne() || (supervisor.isAlive() && current.length < maxThreads));
    }

    /** A coarse timer makes a pause so long that it would find tasks however seldom they come. */
    static boolean shouldPauseAgain(boolean hasTasks, long pausedNs) {
        return hasTasks && pausedNs < TimerStep.COARSE.ns / 2;
    }

    private boolean wakeOne() {
        for (Worker worker : workers) {
            if (worker.idle.get() && worker.idle.compareAndSet(true, false)) {
                LockSupport.unpark(worker.thread);
                return true;
            }
        }
        return false;
    }

    private void supervise() {
        while (!closed) {
            if (tasks.isEmpty()) {
                backlog.await(Long.MAX_VALUE);
            } else if (!wakeOne() && available() < threads && workers.length < maxThreads) {
                addWorker();
            }
            // Sleeps without the signal here, since a busy server would raise it for every task.
            LockSupport.parkNanos(closed ? 0 : POLL_NS);
        }
    }

    private int available() {
        long nowNs = clockNs.getAsLong();
        int count = 0;
        for (Worker worker : workers) {
            count += worker.hasRunFor(LONG_TASK_NS, nowNs) ? 0 : 1;
        }
        return count;
    }

    private synchronized void addWorker() {
        Worker worker = new Worker();
        Worker[] more = Arrays.copyOf(workers, workers.length + 1);
        more[workers.length] = worker;
        workers = more;
        worker.thread.start();
    }

    /** Removes a worker that has finished a long task, if the pool now has more threads than it needs. */
    private synchronized boolean removeIfSurplus(Worker worker) {
        if (available() <= threads) {
            return false;
        }
        workers = Arrays.stream(workers).filter(other -> other != worker).toArray(Worker[]::new);
        wakeOne();
        return true;
    }

    private final class Worker {
        final Thread thread = DaemonThreads.create("tactus-simulation", this::run);
        final AtomicBoolean idle = new AtomicBoolean();
        private volatile long sinceNs = Agent.NEVER;

        boolean isCaller() {
            return thread.equals(Thread.currentThread());
        }

        boolean hasRunFor(long forNs, long nowNs) {
            long startNs = sinceNs;
            return startNs != Agent.NEVER && nowNs - startNs > forNs;
        }

        private void run() {
            boolean isDense = false;
            while (!closed) {
                Runnable task = tasks.poll();
                if (task == null) {
                    isDense = isDense ? pauseForBatch() : parkUntilWoken() < BATCH_NS;
                } else if (runOne(task) && workers.length > threads && removeIfSurplus(this)) {
                    return;
                }
            }
        }

        /** Returns whether to pause again. The supervisor sees to the tasks that a long one holds up. */
        private boolean pauseForBatch() {
            long startNs = clockNs.getAsLong();
            batching.incrementAndGet();
            LockSupport.parkNanos(BATCH_NS);
            batching.decrementAndGet();
            boolean hasTasks = !tasks.isEmpty();
            if (hasTasks) {
                backlog.raise();
            }
            return shouldPauseAgain(hasTasks, clockNs.getAsLong() - startNs);
        }

        /** Returns how long it waited. */
        private long parkUntilWoken() {
            long startNs = clockNs.getAsLong();
            idle.set(true);
            if (!tasks.isEmpty()) {
                idle.set(false);
            }
            while (idle.get() && !closed) {
                LockSupport.park();
                // A game that leaves the thread interrupted would turn each wait into a spin.
                Thread.interrupted();
            }
            return clockNs.getAsLong() - startNs;
        }

        /** Returns whether the task ran for longer than {@code LONG_TASK_NS}. */
        private boolean runOne(Runnable task) {
            sinceNs = clockNs.getAsLong();
            try {
                task.run();
            } catch (Throwable e) {
                LOG.log(Level.ERROR, "A simulation task failed", e);
            }
            boolean wasLong = hasRunFor(LONG_TASK_NS, clockNs.getAsLong());
            sinceNs = Agent.NEVER;
            return wasLong;
        }
    }
}
