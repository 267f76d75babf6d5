package dev.tactus.bench.harness;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A group of threads that stop together. The thread that owns the group can wait through it, and a wait throws as soon
 * as one of the threads fails or the run is cancelled.
 */
public final class TaskGroup implements AutoCloseable {
    /** The longest that a task may wait before it looks at {@link #isStopping} again. */
    public static final long MAX_WAIT_NS = 50_000_000;

    private static final long POLL_NS = 20_000_000;
    private static final long JOIN_MS = 15_000;

    private final BooleanSupplier cancelled;
    private final List<Thread> threads = new ArrayList<>();
    private final AtomicReference<@Nullable TrialFailure> failure = new AtomicReference<>();
    private volatile boolean stopping;

    /** Work that returns soon after {@link #isStopping}. */
    public interface Task {
        /** Does the work. */
        void run() throws IOException, InterruptedException;
    }

    /** An empty group, whose waits throw {@link CancellationException} once {@code cancelled} is true. */
    public TaskGroup(BooleanSupplier cancelled) {
        this.cancelled = cancelled;
    }

    /** Runs a task on a new thread. */
    public void start(String name, Task task) {
        Thread thread = new Thread(
                () -> {
                    try {
                        task.run();
                    } catch (IOException | InterruptedException e) {
                        fail(name, e);
                    }
                },
                name);
        thread.setUncaughtExceptionHandler((dead, e) -> fail(name, e));
        thread.setDaemon(true);
        threads.add(thread);
        thread.start();
    }

    /** Records a failure. Any thread may call it, and the first one counts. */
    public void fail(String who, Throwable cause) {
        failure.compareAndSet(null, new TrialFailure(who + " failed: " + cause, cause));
    }

    /** Whether tasks should return. */
    public boolean isStopping() {
        return stopping;
    }

    /** Throws the first failure, if there was one. */
    public void check() {
        TrialFailure first = failure.get();
        if (first != null) {
            throw first;
        }
    }

    /** Waits until a reading of {@link System#nanoTime}. */
    public void sleepUntil(long deadlineNs) {
        await(() -> false, Duration.ofNanos(deadlineNs - System.nanoTime()));
    }

    /** Waits for a condition, and returns whether it came in time. */
    public boolean await(BooleanSupplier condition, Duration limit) {
        long deadlineNs = System.nanoTime() + limit.toNanos();
        while (true) {
            check();
            if (cancelled.getAsBoolean() || Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            if (condition.getAsBoolean()) {
                return true;
            }
            long leftNs = deadlineNs - System.nanoTime();
            if (leftNs <= 0) {
                return false;
            }
            LockSupport.parkNanos(Math.min(leftNs, POLL_NS));
        }
    }

    /** As {@link #await}, but throws {@link TrialFailure} if the condition does not come true in time. */
    public void require(BooleanSupplier condition, Duration limit, String what) {
        if (!await(condition, limit)) {
            throw new TrialFailure(what + " took more than " + limit.toSeconds() + " s");
        }
    }

    /** Stops the tasks and waits for them, so that all they wrote can be read. Nothing is interrupted. */
    public void stop() {
        stopping = true;
        boolean interrupted = Thread.interrupted();
        for (Thread thread : threads) {
            try {
                thread.join(JOIN_MS);
            } catch (InterruptedException e) {
                interrupted = true;
            }
            if (thread.isAlive()) {
                failure.compareAndSet(null, new TrialFailure(thread.getName() + " did not stop"));
            }
        }
        threads.clear();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        stop();
    }
}
