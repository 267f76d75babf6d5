package dev.tactus.game;

import dev.tactus.internal.graph.GeneratedState;

/**
 * A game's state and rules. Every peer holds one and steps it with the same ticks, so each method must be
 * deterministic. One thread at a time calls it, so it needs no lock: on a client the one that polls, and on a server
 * one of the engine's. A JVM may hold several at once, so they must share nothing that changes.
 *
 * <p>A class that is marked {@link State} needs only {@link #step}. Any other writes {@link #save} and {@link #load} too.
 *
 * <p>An argument is valid only during the call. An exception from any method closes a client and comes out of its poll.
 * On a server it ends the room's match, and goes to the listener.
 */
public interface Simulation {
    /** Advances by one tick. The result must depend on nothing but the state and the tick. */
    void step(Tick tick);

    /**
     * Writes everything that can affect a later step. This serves as snapshot and as state hash, and changes nothing.
     */
    default void save(StateWriter out) {
        GeneratedState.save(this, out);
    }

    /**
     * Replaces the whole state with what {@link #save} wrote, read in the same order. A rollback loads into a
     * simulation that has run ahead, so reset or rebuild every cache.
     */
    default void load(StateReader in) {
        GeneratedState.load(this, in);
    }

    /** Writes what the state hash covers. A large world can write a digest that it keeps up to date instead. */
    default void hash(StateWriter out) {
        save(out);
    }

    /**
     * Whether a player is to get another's signals. The server asks its own copy about ten times a second, for each
     * pair of present players, so this must be quick. It must not change the state.
     */
    default boolean sees(int viewer, int sender) {
        return true;
    }
}
