package dev.tactus.internal.cluster.failover;

import dev.tactus.internal.cluster.record.ServerId;

/** Hears what becomes of a server's rooms and their standbys, on the network thread. */
public interface FailoverListener {
    /** A room's standby has caught up, and its record names it. */
    default void onProtected(String room, long nowNs) {}

    /** A server has failed a room: as its standby, as the target of a move, or as the primary that this one replaces. */
    default void onUnprotected(String room, ServerId failed, long nowNs) {}

    /** This server has won a room's record, and is loading the room. It was planned if the primary asked for it. */
    default void onTookOver(boolean planned) {}

    /** A tick has waited this long for its standby. It is called on every tick, so it must not allocate. */
    default void onCommit(long waitedNs) {}
}
