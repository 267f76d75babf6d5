package dev.tactus.internal.server.room;

import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Room;

/** Where a room's match stands. The network thread publishes it, and any thread reads it. */
@ThreadSafe
final class RoomStatus {
    private volatile long tick;
    private volatile int tickRate;
    private volatile Room.Phase phase = Room.Phase.WAITING;

    long tick() {
        return tick;
    }

    int tickRate() {
        return tickRate;
    }

    Room.Phase phase() {
        return phase;
    }

    void publish(MatchCore match) {
        publish(match, match.tick());
    }

    /** Writes only what has changed, since a volatile write costs more than a read. */
    void publish(MatchCore match, long committedTick) {
        if (tick != committedTick) {
            tick = committedTick;
        }
        if (tickRate != match.schedule().rate()) {
            tickRate = match.schedule().rate();
        }
        if (phase != match.phase()) {
            phase = match.phase();
        }
    }
}
