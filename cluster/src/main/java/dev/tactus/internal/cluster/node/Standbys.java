package dev.tactus.internal.cluster.node;

import dev.tactus.internal.cluster.record.ServerId;
import org.jspecify.annotations.Nullable;

/** The means to copy this server's rooms to others, for the code that decides where. All on the network thread. */
interface Standbys {
    /** Begins to make a server the room's standby, in place of any other. */
    void protect(String room, ServerId standby);

    /** Plays on without the room's standby. */
    void release(String room);

    /** Hands a room to its standby, which has caught up. */
    void move(String room);

    /** The room's standby, which may still be catching up. */
    @Nullable
    ServerId standbyOf(String room);

    boolean isProtected(String room);

    /** How many other servers' rooms are copied here. */
    int copies();
}
