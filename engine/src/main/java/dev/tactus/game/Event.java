package dev.tactus.game;

import org.agrona.DirectBuffer;

/** Something that happened in a tick. Valid only until the tick hands out another event. */
public interface Event {
    /** The {@link #player} of what the server itself did or sent. */
    int SERVER = -1;

    /** What happened. */
    enum Kind {
        /** A player entered the match, or came back after leaving. The payload is their join data. */
        JOINED,
        /** A player left, and holds nothing any more. Their seat is remembered. */
        LEFT,
        /** An absent player's seat was given up: drop what is kept for them, as the index will be reused. */
        FORGOTTEN,
        /** A player's held input changed to the payload. */
        HELD,
        /** The server emptied the held input of a player who went silent. */
        CLEARED,
        /** A player or the server sent the payload, to happen once. */
        COMMAND,
        /** This is the last tick before a pause. */
        PAUSED,
        /** This is the first tick after a pause. */
        RESUMED
    }

    /** What happened. */
    Kind kind();

    /** To whom it happened, or {@link #SERVER}. */
    int player();

    /** When it happened, on the scale of {@link Tick#timeNs}, to 20 microseconds. It can lie before this tick. */
    long timeNs();

    /** The game's own bytes. Empty for kinds that have none. */
    DirectBuffer payload();

    /**
     * Why the player left.
     *
     * @throws IllegalStateException unless the kind is {@link Kind#LEFT}
     */
    Reason reason();
}
