package dev.tactus.internal.server.room;

import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Room;
import java.io.UncheckedIOException;

/** The main room as the server's own threads use it. Its files also hold the bans, and it hears of the trace's errors. */
@ThreadSafe
public final class MainRoom {
    private final HostedRoom.Shared room;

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
