package dev.tactus.internal.server;

import dev.tactus.internal.server.storage.RoomNames;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Room;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Whether the server's network thread is done, and the failure that the next {@code Server.poll} throws. */
@ThreadSafe
final class ServerOutcome {
    private static final System.Logger LOG = System.getLogger(ServerOutcome.class.getName());

    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final Runnable wakeHost;
    private final Runnable refuseCalls;
    private volatile boolean done;

    ServerOutcome(Runnable wakeHost, Runnable refuseCalls) {
        this.wakeHost = wakeHost;
        this.refuseCalls = refuseCalls;
    }

    boolean isDone() {
        return done;
    }

    void onDone() {
        done = true;
    }

    /** The network thread or the platform has failed, and nothing is served any more. */
    void onAborted(Throwable cause) {
        refuseCalls.run();
        raise("The server has failed", cause);
        done = true;
    }

    /** Only the main room's failure is thrown. That of any other goes to the listener and the log. */
    void onMatchFailed(Room room, Throwable cause) {
        if (room.name().equals(Room.MAIN)) {
            raise("The match has failed", cause);
        } else {
            LOG.log(Level.ERROR, "The match in room " + RoomNames.quote(room.name()) + " has failed", cause);
        }
    }

    /**
     * Throws the first failure since the last call, or else the first of the losses. The other losses are added to it
     * as suppressed exceptions.
     */
    void rethrow(List<RuntimeException> losses) {
        Throwable first = failure.get() == null ? null : failure.getAndSet(null);
        for (int i = 0; i < losses.size(); i++) {
            if (first == null) {
                first = losses.get(i);
            } else {
                first.addSuppressed(losses.get(i));
            }
        }
        if (first instanceof RuntimeException exception) {
            throw exception;
        } else if (first instanceof Error error) {
            throw error;
        } else if (first != null) {
            throw new IllegalStateException("The server has failed", first);
        }
    }

    private void raise(String what, Throwable cause) {
        failure.compareAndSet(null, cause);
        wakeHost.run();
        LOG.log(Level.ERROR, what, cause);
    }
}
