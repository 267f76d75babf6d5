package dev.tactus.internal.loop;

import dev.tactus.config.Idle;
import java.lang.System.Logger.Level;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.agrona.concurrent.ManyToOneConcurrentArrayQueue;

/** Runs tasks in order on one thread. Handing one over neither allocates nor blocks. */
public final class SimulationThread implements Executor, AutoCloseable {
    private static final System.Logger LOG = System.getLogger(SimulationThread.class.getName());
    private static final int MAX_TASKS = 4096;

    private final ManyToOneConcurrentArrayQueue<Runnable> tasks = new ManyToOneConcurrentArrayQueue<>(MAX_TASKS);
    private final Signal signal = new Signal(Idle.SLEEP);
    private final Thread thread = Threads.create("tactus-simulation", this::run);
    private volatile boolean closed;

    /** Starts the thread. Tasks handed over earlier wait for this. */
    public void start() {
        thread.start();
    }

    @Override
    public void execute(Runnable task) {
        if (!tasks.offer(task)) {
            throw new RejectedExecutionException(MAX_TASKS + " simulation tasks are already waiting");
        }
        signal.raise();
    }

    /** Lets the waiting tasks finish, and those that they hand over. */
    @Override
    public void close() {
        closed = true;
        signal.raise();
        Threads.join(thread);
    }

    private void run() {
        while (!closed || !tasks.isEmpty()) {
            Runnable task = tasks.poll();
            if (task == null) {
                // A game that leaves the thread interrupted would turn each wait into a spin.
                Thread.interrupted();
                signal.await(Long.MAX_VALUE);
            } else {
                runOne(task);
            }
        }
    }

    private static void runOne(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException e) {
            LOG.log(Level.ERROR, "A simulation task failed", e);
        }
    }
}
