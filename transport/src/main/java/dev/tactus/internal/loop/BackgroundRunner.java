package dev.tactus.internal.loop;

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
            throw LoopThread.closedFromWithin();
        }
        task.stop();
        task.released.join();
        caller.raise();
    }
}
