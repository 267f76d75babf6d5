package dev.tactus.internal.server.room;

import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Room;
import java.io.UncheckedIOException;

/**
 * Gives any thread the main room's handle. That room also stores the server's bans, and reports errors in writing the
 * trace.
 */
@ThreadSafe
public final class MainRoom {
    private final SharedRoomParts room;

    public MainRoom(HostedRoom room) {
        this.room = room.shared();
    }

    public Room handle() {
        return room.handle();
    }

    /** Stores a change of the bans. */
    public void recordBan(String fingerprint, boolean banned) {
        room.storage().recordBan(fingerprint, banned);
    }

    public void onFileError(UncheckedIOException error) {
        room.notifier().onError(error);
    }
}
