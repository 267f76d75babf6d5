package dev.tactus.internal.file;

import dev.tactus.internal.thread.ThreadSafe;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs file work on a shared pool, in order and one task at a time. Whoever hands it tasks bounds how many can wait.
 */
@ThreadSafe
public final class SerialExecutor implements Executor {
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicInteger wakes = new AtomicInteger();
    private final Executor slowWork;

    /** An executor without tasks. */
    public SerialExecutor(Executor slowWork) {
        this.slowWork = slowWork;
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        if (wakes.getAndIncrement() == 0) {
            slowWork.execute(this::run);
        }
    }

    /**
     * Finishes all tasks on the caller's thread. A platform that closes drops its slow work, so closing ends with this.
     */
    public synchronized void drain() {
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            task.run();
        }
    }

    private void run() {
        for (int seen = wakes.get(); seen != 0; seen = wakes.addAndGet(-seen)) {
            try {
                drain();
            } catch (RuntimeException | Error e) {
                // The count of wakes stays above 0, so nobody else would start a turn for the tasks that follow.
                slowWork.execute(this::run);
                throw e;
            }
        }
    }
}
