package dev.tactus.internal.server.room;

import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.lang.System.Logger.Level;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;

/** Tells the listener of the failures that a room's copy of the game cannot report itself. Any thread may call it. */
final class Obituary {
    private static final System.Logger LOG = System.getLogger(Obituary.class.getName());

    private final Queue<Throwable> untold = new ConcurrentLinkedQueue<>();
    private final Room room;
    private final ServerListener<?> listener;
    private final Executor slowWork;

    Obituary(Room room, ServerListener<?> listener, Executor slowWork) {
        this.room = room;
        this.listener = listener;
        this.slowWork = slowWork;
    }

    /** Tells it as slow work, since the copy's thread may never return. */
    void post(Throwable cause) {
        untold.add(cause);
        slowWork.execute(this::flush);
    }

    /** Tells what slow work has not got to, on the caller's thread. */
    void flush() {
        for (Throwable cause = untold.poll(); cause != null; cause = untold.poll()) {
            tell(cause);
        }
    }

    /** Tells it on the caller's thread. */
    void tell(Throwable cause) {
        try {
            listener.onFailure(room, cause, Optional.empty());
        } catch (RuntimeException | AssertionError e) {
            LOG.log(Level.WARNING, "ServerListener.onFailure threw", e);
        }
    }
}
