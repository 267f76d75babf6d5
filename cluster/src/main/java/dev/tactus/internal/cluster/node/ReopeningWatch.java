package dev.tactus.internal.cluster.node;

import dev.tactus.internal.server.extension.ServerContext;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.server.storage.RoomNames;
import java.lang.System.Logger.Level;

/**
 * Closes a stored room that has opened again elsewhere. A primary and its standby that are cut off from all other
 * servers and from etcd cannot tell that from an outage of etcd, so they play on, and the others take them for dead.
 * While this server's lease has lapsed, only the shared directory can show that, by the files of a later generation.
 */
final class ReopeningWatch {
    private static final System.Logger LOG = System.getLogger(ReopeningWatch.class.getName());
    private static final long PERIOD_NS = 500_000_000L;

    private final ServerContext server;
    private final ServerListing listing;
    private final StoredWorlds worlds;
    private long dueNs;

    ReopeningWatch(ServerContext server, ServerListing listing, StoredWorlds worlds) {
        this.server = server;
        this.listing = listing;
        this.worlds = worlds;
    }

    void work(long nowNs) {
        if (nowNs >= dueNs && listing.hasLeaseLapsed(nowNs)) {
            // One look at a time, so that a directory which hangs holds only one worker.
            dueNs = Long.MAX_VALUE;
            worlds.findReopened(server.rooms().open(), (rooms, atNs) -> {
                dueNs = atNs + PERIOD_NS;
                rooms.forEach(room -> close(room, atNs));
            });
        }
    }

    private void close(HostedRoom room, long nowNs) {
        if (server.rooms().find(room.name()) == room) {
            String message = "Room " + RoomNames.quote(room.name())
                    + " has gone on elsewhere while this server was cut off from etcd. It closes here at tick "
                    + room.handle().tick() + ", and its last ticks here may be lost.";
            server.platform().slowWork().execute(() -> LOG.log(Level.WARNING, message));
            server.rooms().evict(room, null, nowNs);
        }
    }
}
