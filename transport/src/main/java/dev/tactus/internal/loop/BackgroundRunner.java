package dev.tactus.internal.loop;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A thread of the library turns the loop, and the caller only waits to be woken. */
final class BackgroundRunner implements Runner {
    private final Thread thread;
    private final Task task;
    private final Signal caller;

    BackgroundRunner(Thread thread, Task task) {
        this.thread = thread;
        this.task = task;
        caller = new Signal(task.idle);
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
        while (!task.released.isDone() && !Threads.isExiting(thread)) {
            try {
                task.released.get(Threads.LOOK_NS, TimeUnit.NANOSECONDS);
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
