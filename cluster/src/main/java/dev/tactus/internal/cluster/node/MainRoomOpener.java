package dev.tactus.internal.cluster.node;

import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.internal.server.room.RoomTable;
import dev.tactus.match.Room;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens the main room whenever the cluster has none, if this is the first listed server. */
final class MainRoomOpener {
    private static final long RETRY_NS = 10_000_000_000L;

    private final ClusterRecords records;
    private final RoomTable rooms;
    private final ServerListing listing;
    private @Nullable Throwable failure;
    private long dueNs;

    MainRoomOpener(ClusterRecords records, RoomTable rooms, ServerListing listing) {
        this.records = records;
        this.rooms = rooms;
        this.listing = listing;
    }

    void work(long nowNs) {
        if (isOpen()) {
            failure = null;
        } else if (records.room(Room.MAIN) == null
                && !rooms.isTaken(Room.MAIN)
                && nowNs >= dueNs
                && records.isReachable()
                && !listing.own().draining()
                && listing.isFirst()) {
            rooms.openMain(cause -> onFailure(cause, nowNs), nowNs);
        }
    }

    /** Whether the main room is here, or on another listed server. */
    boolean isOpen() {
        RoomRecord main = records.room(Room.MAIN);
        return rooms.find(Room.MAIN) != null
                || (main != null && !main.primary().equals(records.self()) && records.server(main.primary()) != null);
    }

    /** Why the main room did not load here, if no server has opened it since. */
    Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    /** To lose the record to another server is no failure. */
    private void onFailure(Throwable cause, long triedNs) {
        RoomRecord main = records.room(Room.MAIN);
        if (main != null && main.primary().equals(records.self())) {
            failure = cause;
            dueNs = triedNs + RETRY_NS;
        }
    }
}
