package dev.tactus.internal.loop;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A thread of the library turns the loop, and the caller only waits to be woken. */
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
