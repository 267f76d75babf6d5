package dev.tactus.internal.server.room;

import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Room;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gives any thread the handle of the newest main room. That room also stores the server's bans, and reports errors in
 * writing the trace.
 */
@ThreadSafe
public final class MainRoom {
    private static final System.Logger LOG = System.getLogger(MainRoom.class.getName());

    private final Room absent;
    private volatile @Nullable SharedRoomParts room;

    /** An invite code that the listener has not been told, because no main room was open. */
    private volatile @Nullable String untoldInvite;

    /** Until a main room opens, the handle is {@code absent}. */
    public MainRoom(Room absent) {
        this.absent = absent;
    }

    public Room handle() {
        SharedRoomParts current = room;
        return current == null ? absent : current.handle();
    }

    /** Stores a change of the bans, if the main room is here. */
    public void recordBan(String fingerprint, boolean banned) {
        open().ifPresent(current -> current.storage().recordBan(fingerprint, banned));
    }

    public void onFileError(UncheckedIOException error) {
        SharedRoomParts current = room;
        if (current == null) {
            LOG.log(Level.WARNING, error.getMessage());
        } else {
            current.notifier().onError(error);
        }
    }

    /** A main room has been made. */
    public void follow(HostedRoom value) {
        room = value.shared();
        String code = untoldInvite;
        if (code != null) {
            onInvite(code);
        }
    }

    /** Tells the listener, as soon as a main room is open. The network thread calls it. */
    public void onInvite(String code) {
        Optional<SharedRoomParts> current = open();
        untoldInvite = current.isPresent() ? null : code;
        current.ifPresent(parts -> parts.simulation().tell(listener -> listener.onInvite(code)));
    }

    private Optional<SharedRoomParts> open() {
        return Optional.ofNullable(room).filter(current -> !current.inbox().isShut());
    }
}
