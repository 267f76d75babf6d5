package dev.tactus.cli.serve.reload;

import java.util.concurrent.locks.LockSupport;

/** Polls a {@link ConfigWatcher} on a thread of its own, since an inline server's ticks must not wait for a disk. */
public final class ConfigPoller implements AutoCloseable {
    private static final long INTERVAL_MS = 300;
    private static final long END_MS = 1000;

    private final Thread thread;
    private volatile boolean closed;

    /** Starts the thread. */
    public ConfigPoller(ConfigWatcher watch) {
        thread = new Thread(() -> poll(watch), "tactus-config");
        thread.setDaemon(true);
        thread.start();
    }

    /** Does not interrupt the thread, which would make a good file look unreadable. */
    @Override
    public void close() {
        closed = true;
        LockSupport.unpark(thread);
        try {
            thread.join(END_MS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void poll(ConfigWatcher watch) {
        while (!closed) {
            watch.check(System.nanoTime());
            LockSupport.parkNanos(INTERVAL_MS * 1_000_000);
        }
    }
}
