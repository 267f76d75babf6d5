package dev.tactus.hosting;

import java.util.List;

/** How a server was doing at one moment. Immutable, and implemented only by the engine. */
public interface Health {
    /** How bad the worst problem is. */
    enum Level {
        /** There is no problem. A room may be paused, waiting or ended. */
        OK,
        /** Play goes on, but a room is slow, a room other than the main one has failed, or a file cannot be written. In a cluster, also: etcd is down, a room lacks a standby, or the server is draining. */
        DEGRADED,
        /** The server is still starting, or needs a restart. */
        FAILING
    }

    /** How bad the worst problem is. */
    Level level();

    /** Up to 20 sentences for the operator, the most serious first. */
    List<String> problems();
}
