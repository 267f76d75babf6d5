package dev.tactus.internal.monitor;

import dev.tactus.match.Server;
import java.util.List;
import java.util.Optional;

/**
 * How a server stands in its cluster, as of a moment ago.
 *
 * @param servers those that are listed, this one included
 * @param protectedRooms this server's rooms whose standby has caught up
 * @param standbyRooms other servers' rooms that this one stands by for
 * @param takeovers rooms that came here because their server failed
 * @param moves rooms that came here by a planned move
 * @param problems sentences for the operator
 * @param commitTimes from a tick's close until its standby has acknowledged it
 */
public record ClusterFigures(
        boolean etcdUp,
        long etcdRequests,
        int servers,
        boolean draining,
        int protectedRooms,
        int standbyRooms,
        long takeovers,
        long moves,
        List<String> problems,
        BucketHistogram commitTimes) {

    /** A server that has such figures. Any thread may ask. */
    public interface Source {
        ClusterFigures clusterFigures();
    }

    /** The figures of a server, unless it is alone. */
    public static Optional<ClusterFigures> of(Server<?> server) {
        return server instanceof Source source ? Optional.of(source.clusterFigures()) : Optional.empty();
    }
}
