package dev.tactus.internal.server.room;

import dev.tactus.game.Reason;
import dev.tactus.internal.server.connection.Refusal;

/** Somebody who waits for a room to open, or to finish closing. */
public interface RoomWaiter {
    boolean hasGone();

    /** The room has opened, or its name is free again. */
    void retry(long nowNs);

    void onFailure(Refusal refusal, Throwable cause, long nowNs);

    /** The room has turned out to be on another server. */
    default void onElsewhere(String address, long nowNs) {
        String message = "The room is on the server at " + address;
        onFailure(new Refusal(Reason.ROOM_NOT_READY, message + "."), new IllegalStateException(message), nowNs);
    }
}
