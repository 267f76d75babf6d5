package dev.tactus.internal.server.room;

import dev.tactus.internal.server.storage.RoomOpener;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A name that is taken in a {@link RoomTable}. */
final class RoomEntry {
    private final List<RoomWaiter> waiters = new ArrayList<>();

    /** The client that opened the room, or null if it is the host's. */
    @Nullable
    RoomOpener opener;

    /** Null while the room opens or closes. */
    @Nullable
    HostedRoom room;

    /** The room while it closes, until its last ticks are committed. */
    @Nullable
    HostedRoom closing;

    /** Whether the room is being loaded from an earlier server's state. */
    boolean isTakeover;

    /** Whether a takeover waits for this name. */
    boolean blocksTakeover;

    long occupiedNs;

    RoomEntry(@Nullable RoomOpener opener) {
        this.opener = opener;
    }

    void add(RoomWaiter waiter) {
        waiters.removeIf(RoomWaiter::hasGone);
        // The host goes first, so that clients cannot keep taking the name.
        waiters.add(waiter instanceof HostWaiter ? 0 : waiters.size(), waiter);
    }

    /** Removes those who wait, and returns them. */
    List<RoomWaiter> takeWaiters() {
        List<RoomWaiter> taken = List.copyOf(waiters);
        waiters.clear();
        return taken;
    }
}
