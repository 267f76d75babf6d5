package dev.tactus.internal.server.room;

import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.storage.RoomFiles;
import dev.tactus.internal.server.storage.RoomOpener;
import org.jspecify.annotations.Nullable;

/** What an extension of the server hears of its rooms, and decides about them. All but one are for the network thread. */
public interface RoomHooks extends HostedRoom.Hooks {
    /** Takes the one answer to {@link #beforeOpen}. */
    interface Permit {
        void grant(long nowNs);

        /** The room is on another server, to which the clients that wait for it are sent. */
        void redirect(String address, long nowNs);

        void refuse(Refusal refusal, long nowNs);
    }

    /**
     * Decides, now or later, whether a room may open here. Its name is taken meanwhile. A takeover does not ask.
     *
     * @param opener the client that has asked for it, or null for the host
     */
    default void beforeOpen(String room, @Nullable RoomOpener opener, Permit permit, long nowNs) {
        permit.grant(nowNs);
    }

    /** Where this run of a room keeps its files. The thread that loads the room asks, so this may use the disk. */
    default RoomFiles filesOf(String room, RoomFiles configured, boolean isTakeover) {
        return configured;
    }

    default void onRoomOpened(HostedRoom room, long nowNs) {}

    /** The room has had a turn: after each tick, and at least every 100 ms. */
    default void onTurn(HostedRoom room, long nowNs) {}

    /** The name is free again: the room did not open, or its files are finished. */
    default void onRoomFreed(String room, long nowNs) {}
}
