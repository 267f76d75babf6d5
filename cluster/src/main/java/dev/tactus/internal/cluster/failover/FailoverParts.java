package dev.tactus.internal.cluster.failover;

import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.link.PacketBuffers;
import dev.tactus.internal.server.extension.ServerContext;
import dev.tactus.internal.server.room.RoomTable;

/** What all rooms of a server share, as primaries and as standbys. */
record FailoverParts(
        ServerContext server,
        PacketBuffers buffers,
        ClusterRecords records,
        StandbyLinks links,
        MoveLimit moves,
        PrimaryPatience patience,
        FailoverListener listener) {
    ServerId self() {
        return records.self();
    }

    RoomTable rooms() {
        return server.rooms();
    }
}
