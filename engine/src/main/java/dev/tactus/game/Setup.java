package dev.tactus.game;

import org.agrona.DirectBuffer;

/**
 * What a match is made from. It is the same on every peer, and valid during {@link Game#create}, on its thread. Only
 * the engine implements it.
 */
public interface Setup {
    /** The world seed. */
    long seed();

    /** The host's bytes, such as map and mode, only to read. Empty if the host gave none. */
    DirectBuffer parameters();

    /**
     * The host's typed parameters, or their {@linkplain Message#decode default} if the host gave none.
     *
     * @throws IllegalArgumentException if the host gave anything else
     */
    default <M extends Message> M parameters(Class<M> type) {
        return Message.decode(parameters(), type);
    }

    /** Every player index is below this. */
    int maxSeats();

    /** A generator seeded from {@link #seed}, usable only until {@link Game#create} returns. */
    Dice random();
}
