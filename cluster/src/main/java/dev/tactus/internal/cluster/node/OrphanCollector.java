package dev.tactus.internal.cluster.node;

import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.internal.cluster.record.ServerId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Deletes the records of rooms whose servers are gone, so that they can open again. The first listed server does it. */
final class OrphanCollector {
    private static final long PERIOD_NS = 250_000_000L;

    /** A standby that has left a room without a primary for this long is not going to take it over. */
    private static final long STANDBY_NS = 10_000_000_000L;

    /** How many deletions may be under way. */
    private static final int MAX_WRITES = 128;

    private final Set<String> deleting = new HashSet<>();
    private final ClusterRecords records;
    private final ServerChooser chooser;
    private final ServerLiveness liveness;
    private final ServerListing listing;
    /** Since when each primary has not been listed, with etcd up all along. */
    private Map<ServerId, Long> unlistedNs = Map.of();

    private long dueNs;

    OrphanCollector(ClusterRecords records, ServerChooser chooser, ServerLiveness liveness, ServerListing listing) {
        this.records = records;
        this.chooser = chooser;
        this.liveness = liveness;
        this.listing = listing;
    }

    void work(long nowNs) {
        if (nowNs < dueNs) {
            return;
        }
        dueNs = nowNs + PERIOD_NS;
        Map<ServerId, Long> unlisted = new HashMap<>();
        if (records.isReachable() && listing.isFirst()) {
            for (ServerId primary : chooser.primaries()) {
                if (records.server(primary) == null) {
                    long sinceNs = unlistedNs.getOrDefault(primary, nowNs);
                    ServerLiveness.Presence presence = liveness.of(primary, nowNs);
                    unlisted.put(primary, presence == ServerLiveness.Presence.ALIVE ? nowNs : sinceNs);
                    if (presence == ServerLiveness.Presence.GONE) {
                        chooser.roomsOf(primary).forEach(name -> collect(name, nowNs - sinceNs, nowNs));
                    }
                }
            }
        }
        unlistedNs = unlisted;
    }

    private void collect(String name, long goneForNs, long nowNs) {
        RoomRecord room = Objects.requireNonNull(records.room(name));
        ServerId standby = room.standby();
        boolean hasHeir = standby != null
                && (records.server(standby) != null
                        ? goneForNs < STANDBY_NS
                        : liveness.of(standby, nowNs) != ServerLiveness.Presence.GONE);
        if (!hasHeir && deleting.size() < MAX_WRITES && deleting.add(name)) {
            records.delete(room, (outcome, atNs) -> deleting.remove(name));
        }
    }
}
