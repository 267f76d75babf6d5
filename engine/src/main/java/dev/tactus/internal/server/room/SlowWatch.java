package dev.tactus.internal.server.room;

import dev.tactus.internal.server.archive.RoomNames;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.lang.System.Logger.Level;
import java.util.concurrent.Executor;

/** Names a room whose copy of the game does not keep up with its ticks. */
final class SlowWatch {
    private static final System.Logger LOG = System.getLogger(SlowWatch.class.getName());
    private static final long THRESHOLD_NS = 1_000_000_000;
    private static final long REPEAT_NS = 10_000_000_000L;

    /** A few ticks that wait while the rate drops look like seconds, but only for a moment. */
    private static final long PATIENCE_NS = 200_000_000;

    private final Room room;
    private final ServerListener<?> listener;
    private final Executor slowWork;
    private long dueNs;

    /** A listener that does not return holds one thread, and no more. */
    private volatile boolean telling;

    SlowWatch(Room room, ServerListener<?> listener, Executor slowWork) {
        this.room = room;
        this.listener = listener;
        this.slowWork = slowWork;
    }

    void check(long nowNs) {
        long behindNs = room.behindNs();
        if (behindNs <= THRESHOLD_NS) {
            dueNs = Math.max(dueNs, nowNs + PATIENCE_NS);
        } else if (nowNs >= dueNs && !telling) {
            dueNs = nowNs + REPEAT_NS;
            telling = true;
            slowWork.execute(() -> tell(behindNs));
        }
    }

    private void tell(long behindNs) {
        try {
            LOG.log(
                    Level.WARNING,
                    "The game in room " + RoomNames.quote(room.name()) + " is " + behindNs / 1_000_000
                            + " ms behind its ticks");
            listener.onSlow(room, behindNs);
        } catch (RuntimeException e) {
            LOG.log(Level.WARNING, "ServerListener.onSlow threw", e);
        } finally {
            telling = false;
        }
    }
}
