package dev.tactus.internal.reload;

import dev.tactus.config.Settings;
import dev.tactus.internal.loop.DaemonThreads;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Runs a {@link ConfigWatcher} for a server, on a daemon thread that ends with the server or with {@link #close}. */
public final class ReloadThread implements AutoCloseable {
    private static final long INTERVAL_NS = 300_000_000;
    private static final long END_MS = 1000;

    private final Thread thread;
    private volatile boolean closed;

    private ReloadThread(Room main, ConfigWatcher files) {
        thread = DaemonThreads.create("tactus-config", () -> {
            while (!closed && main.phase() != Room.Phase.CLOSED) {
                files.check(System.nanoTime());
                LockSupport.parkNanos(INTERVAL_NS);
            }
        });
    }

    /**
     * Starts to follow the source's file. Both listeners are called on the new thread.
     *
     * @param running what the source gave when the server started
     * @param onTickRate hears of a new rate just before the rooms get it
     * @param onRejected takes a sentence for the operator about an edit that has no effect
     */
    public static ReloadThread start(
            Server<?> server,
            ConfigWatcher.Source source,
            Settings running,
            IntConsumer onTickRate,
            Consumer<String> onRejected) {
        ConfigWatcher files = new ConfigWatcher(
                source, running, onTickRate.andThen(server::setTickRate), onRejected, System.nanoTime());
        ReloadThread reload = new ReloadThread(server.room(), files);
        reload.thread.start();
        return reload;
    }

    /** Stops watching, and waits a second at most for a read that is under way. */
    @Override
    public void close() {
        closed = true;
        // An interrupt would make a good file look unreadable.
        LockSupport.unpark(thread);
        try {
            thread.join(END_MS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
