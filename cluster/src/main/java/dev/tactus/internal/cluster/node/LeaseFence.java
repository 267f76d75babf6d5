package dev.tactus.internal.cluster.node;

import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.server.room.RoomTable;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Stops the ticks of the rooms that have no standby once this server's lease may have run out, since another server may
 * then open them again. Each goes on when this server has rewritten its record by compare-and-set.
 */
final class LeaseFence {
    /** The rooms that stand still, each with the revision that its record had then. */
    private final Map<HostedRoom, Long> stopped = new LinkedHashMap<>();

    private final Set<String> writing = new HashSet<>();
    private final ClusterRecords records;
    private final RoomTable rooms;
    private final ServerListing listing;

    LeaseFence(ClusterRecords records, RoomTable rooms, ServerListing listing) {
        this.records = records;
        this.rooms = rooms;
        this.listing = listing;
    }

    void work(long nowNs) {
        if (listing.hasLeaseLapsed(nowNs)
                && records.mirror().servers().stream()
                        .anyMatch(server -> !server.id().equals(records.self()))) {
            rooms.open().forEach(this::stopIfUnprotected);
        }
        stopped.entrySet().removeIf(entry -> confirm(entry.getKey(), entry.getValue()));
    }

    private void stopIfUnprotected(HostedRoom room) {
        RoomRecord record = records.room(room.name());
        if (record != null && record.standby() == null && stopped.putIfAbsent(room, record.revision()) == null) {
            room.committer().hold(true);
        }
    }

    /** Returns whether the room goes on, or has closed. */
    private boolean confirm(HostedRoom room, long revision) {
        String name = room.name();
        RoomRecord record = records.room(name);
        if (rooms.find(name) != room) {
            return true;
        } else if (record == null || !record.primary().equals(records.self())) {
            return false;
        } else if (record.revision() != revision) {
            room.committer().hold(false);
            return true;
        }
        if (records.isReachable() && writing.add(name)) {
            records.replace(record, record, (outcome, nowNs) -> writing.remove(name));
        }
        return false;
    }
}
