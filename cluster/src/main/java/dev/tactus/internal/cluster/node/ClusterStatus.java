package dev.tactus.internal.cluster.node;

import dev.tactus.internal.cluster.failover.Failover;
import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.monitor.BucketHistogram;
import dev.tactus.internal.monitor.ClusterFigures;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.text.Phrases;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers a server's figures on the network thread, for health and metrics, which any thread may read. */
final class ClusterStatus {
    /** A room is without a standby for a moment whenever it opens or moves. */
    private static final long UNPROTECTED_NS = 5_000_000_000L;

    private final BucketHistogram commitTimes = new BucketHistogram();
    private volatile ClusterFigures figures =
            new ClusterFigures(false, 0, 0, false, 0, 0, 0, 0, List.of(), commitTimes);
    private Map<String, Long> unprotectedNs = Map.of();
    private long takeovers;
    private long moves;

    ClusterFigures figures() {
        return figures;
    }

    void onCommit(long waitedNs) {
        commitTimes.record(waitedNs);
    }

    void onTookOver(boolean planned) {
        moves += planned ? 1 : 0;
        takeovers += planned ? 0 : 1;
    }

    void publish(
            ClusterRecords records,
            boolean draining,
            List<HostedRoom> rooms,
            Failover standbys,
            List<String> problems,
            long nowNs) {
        Map<String, Long> unprotected = new HashMap<>();
        for (HostedRoom room : rooms) {
            if (!standbys.isProtected(room.name())) {
                unprotected.put(room.name(), unprotectedNs.getOrDefault(room.name(), nowNs));
            }
        }
        unprotectedNs = unprotected;
        long lacking = unprotected.values().stream()
                .filter(sinceNs -> nowNs - sinceNs >= UNPROTECTED_NS)
                .count();
        if (draining) {
            problems.add("The server is draining, and has " + Phrases.count(rooms.size(), "room") + " left.");
        } else if (lacking > 0) {
            problems.add("There is no standby for " + Phrases.count(lacking, "room") + ".");
        }
        figures = new ClusterFigures(
                records.isReachable(),
                records.requests(),
                records.mirror().servers().size(),
                draining,
                rooms.size() - unprotected.size(),
                standbys.standbyRooms().size(),
                takeovers,
                moves,
                List.copyOf(problems),
                commitTimes);
    }
}
