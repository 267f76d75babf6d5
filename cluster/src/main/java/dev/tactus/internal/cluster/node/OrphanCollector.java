package dev.tactus.internal.cluster.node;

import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.server.storage.RoomNames;
import java.lang.System.Logger.Level;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;

/**
 * Deletes the records of rooms whose servers are gone, so that they can open again. A listed standby decides that for
 * its own rooms, since only it knows whether it has a copy. The first listed server does it for the rest.
 */
final class OrphanCollector {
    private static final System.Logger LOG = System.getLogger(OrphanCollector.class.getName());
    private static final long PERIOD_NS = 250_000_000L;

    /** How many deletions may be under way. */
    private static final int MAX_WRITES = 128;

    private final Set<String> deleting = new HashSet<>();
    private final ClusterRecords records;
    private final ServerChooser chooser;
    private final ServerLiveness liveness;
    private final ServerListing listing;
    private final Set<String> copies;
    private final Executor slowWork;
    private long dueNs;

    /** Takes a view of the rooms of which this server holds a copy. */
    OrphanCollector(
            ClusterRecords records,
            ServerChooser chooser,
            ServerLiveness liveness,
            ServerListing listing,
            Set<String> copies,
            Executor slowWork) {
        this.records = records;
        this.chooser = chooser;
        this.liveness = liveness;
        this.listing = listing;
        this.copies = copies;
        this.slowWork = slowWork;
    }

    void work(long nowNs) {
        if (nowNs < dueNs || !records.isReachable()) {
            return;
        }
        dueNs = nowNs + PERIOD_NS;
        for (ServerId primary : chooser.primaries()) {
            if (records.server(primary) == null) {
                boolean isFirst = listing.isFirst();
                chooser.roomsOf(primary)
                        .forEach(name -> collect(Objects.requireNonNull(records.room(name)), isFirst, nowNs));
            }
        }
    }

    private void collect(RoomRecord room, boolean isFirst, long nowNs) {
        ServerId standby = room.standby();
        boolean lacksHeir = records.self().equals(standby)
                ? !copies.contains(room.name())
                : isFirst && (standby == null || isGone(standby, nowNs));
        // The first server dials both at once.
        boolean lacksPrimary = (lacksHeir || isFirst) && isGone(room.primary(), nowNs);
        if (lacksHeir && lacksPrimary && deleting.size() < MAX_WRITES && deleting.add(room.name())) {
            records.delete(room, (outcome, atNs) -> {
                deleting.remove(room.name());
                // A deletion that got no answer may have taken place.
                if (outcome != ClusterRecords.WriteOutcome.CONFLICT) {
                    slowWork.execute(() -> LOG.log(Level.WARNING, describeLoss(room)));
                }
            });
        }
    }

    private static String describeLoss(RoomRecord room) {
        return "Room " + RoomNames.quote(room.name()) + " is given up, since its server "
                + room.primary().address() + " is gone and no standby can take over. It opens again from its files, or"
                + " as a new world. If that server is only cut off, what is played there from then on is lost.";
    }

    private boolean isGone(ServerId server, long nowNs) {
        return liveness.of(server, nowNs) == ServerLiveness.Presence.GONE;
    }
}
