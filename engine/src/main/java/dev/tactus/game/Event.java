package dev.tactus.game;

import org.agrona.DirectBuffer;

/**
 * Something that happened in a tick. It and its payload are valid only on the thread of the call that received the
 * tick, until that call returns or the tick hands out another event. Only the engine implements it.
 */
public interface Event {
    /** The {@link #player} of what the server itself did or sent. It is negative, so check before indexing an array. */
    int SERVER = -1;

    /** What happened. Later releases may add kinds, and a step should ignore those that it does not know. */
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

    /** The game's own bytes, from 0 to the buffer's capacity and only to read. Empty for kinds that have none. */
    DirectBuffer payload();

    /**
     * Why the player left.
     *
     * @throws IllegalStateException unless the kind is {@link Kind#LEFT}
     */
    Reason reason();
}
