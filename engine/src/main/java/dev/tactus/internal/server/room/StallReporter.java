package dev.tactus.internal.server.room;

import dev.tactus.internal.server.storage.RoomNames;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.lang.System.Logger.Level;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;

/**
 * Tells the host of a simulation that does not keep up. The network thread finds that out, and a worker thread calls
 * the listener, since the simulation's own thread may never return.
 */
@ThreadSafe
final class StallReporter {
    private static final System.Logger LOG = System.getLogger(StallReporter.class.getName());

    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    private final Room room;
    private final ServerListener<?> listener;
    private final Executor slowWork;
    private final BiConsumer<Room, Throwable> onFailure;

    /** Set while {@code onSlow} is being called, so that a listener which never returns blocks only one thread. */
    private final AtomicBoolean reportingSlow = new AtomicBoolean();

    StallReporter(Room room, ServerListener<?> listener, Executor slowWork, BiConsumer<Room, Throwable> onFailure) {
        this.onFailure = onFailure;
        this.room = room;
        this.listener = listener;
        this.slowWork = slowWork;
    }

    /** Returns false, and does nothing, while the last report is still being made. */
    boolean reportSlow(long behindNs) {
        boolean free = reportingSlow.compareAndSet(false, true);
        if (free) {
            slowWork.execute(() -> {
                LOG.log(
                        Level.WARNING,
                        "The game in room " + RoomNames.quote(room.name()) + " is " + behindNs / 1_000_000
                                + " ms behind its ticks");
                call("onSlow", () -> listener.onSlow(room, behindNs));
                reportingSlow.set(false);
            });
        }
        return free;
    }

    void reportFailure(Throwable cause) {
        failures.add(cause);
        slowWork.execute(this::flush);
    }

    /** Reports the failures that no worker has reported yet, on the caller's thread. */
    void flush() {
        for (Throwable next = failures.poll(); next != null; next = failures.poll()) {
            Throwable cause = next;
            call("onFailure", () -> listener.onFailure(room, cause, Optional.empty()));
            onFailure.accept(room, cause);
        }
    }

    /** Tells the listener that the room has closed. It is for a room whose simulation never returned. */
    void reportClosed() {
        flush();
        call("onClose", () -> listener.onClose(room));
    }

    private static void call(String method, Runnable call) {
        try {
            call.run();
        } catch (Throwable e) {
            LOG.log(Level.WARNING, "ServerListener." + method + " threw", e);
        }
    }
}
