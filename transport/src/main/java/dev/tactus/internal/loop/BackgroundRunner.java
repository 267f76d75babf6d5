package dev.tactus.internal.loop;

import dev.tactus.internal.thread.ThreadSafe;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs a task for {@code threading = background}, where the library's network thread runs the loop. The game's thread
 * calls {@link #await}, and any thread may call the other methods.
 */
@ThreadSafe
final class BackgroundRunner implements LoopRunner {
    private final Thread thread;
    private final AgentTask task;
    private final WakeSignal caller;

    BackgroundRunner(Thread thread, AgentTask task) {
        this.thread = thread;
        this.task = task;
        caller = new WakeSignal(task.idle);
    }

    @Override
    public void receive() {}

    @Override
    public void work() {}

    @Override
    public void await(long timeoutNs) {
        caller.await(timeoutNs);
    }

    @Override
    public void wakeAgent() {
        task.wake();
    }

    @Override
    public void wakeCaller() {
        caller.raise();
    }

    @Override
    public void stop() {
        if (thread.equals(Thread.currentThread())) {
            throw new ClosedFromWithinException();
        }
        task.stop();
        boolean interrupted = false;
        while (!task.released.isDone() && !DaemonThreads.isExiting(thread)) {
            try {
                task.released.get(DaemonThreads.POLL_NS, TimeUnit.NANOSECONDS);
            } catch (InterruptedException e) {
                interrupted = true;
            } catch (TimeoutException | ExecutionException e) {
                // Not released yet. Nothing completes it with an exception.
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        caller.raise();
    }
}
