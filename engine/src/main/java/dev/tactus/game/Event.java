package dev.tactus.game;

import dev.tactus.internal.message.MessageCodec;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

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
     * The typed command, or null unless this is a {@link Kind#COMMAND} of that type. Each call makes a new object, which
     * the game may keep.
     *
     * <p>The host's commands may have a type of their own. Types are told apart by their tags alone, and a player's
     * record may have the same tag as one of the host's, so check that {@link #player} is {@link #SERVER} before you
     * obey one.
     */
    default <M extends Message> @Nullable M command(Class<M> type) {
        return kind() == Kind.COMMAND ? type.cast(MessageCodec.of(type).decodeOrNull(payload())) : null;
    }

    /** The typed input that the player holds from now on, or null unless this is {@link Kind#HELD} or {@link Kind#CLEARED}. */
    default <M extends Message> @Nullable M held(Class<M> type) {
        boolean changed = kind() == Kind.HELD || kind() == Kind.CLEARED;
        return changed ? type.cast(MessageCodec.of(type).decodeOrDefault(payload())) : null;
    }

    /**
     * The typed join data, or null unless this is {@link Kind#JOINED}. A player who gave none has the
     * {@linkplain Message#decode default}, or null if the type has none.
     */
    default <M extends Message> @Nullable M joinData(Class<M> type) {
        if (kind() != Kind.JOINED) {
            return null;
        }
        MessageCodec codec = MessageCodec.of(type);
        Object given = codec.decodeOrNull(payload());
        return type.cast(given == null && codec.hasDefault() ? codec.decodeOrDefault(payload()) : given);
    }

    /**
     * Why the player left.
     *
     * @throws IllegalStateException unless the kind is {@link Kind#LEFT}
     */
    Reason reason();
}
