package dev.tactus.game;

/**
 * A game's state and rules. Every peer holds one and steps it with the same ticks, so each method must be
 * deterministic. One thread at a time calls it.
 */
public interface Simulation {
    /** Advances by one tick. An exception ends the match for this peer and reaches the caller. */
    void step(Tick tick);

    /** Writes everything that can affect a later step. This serves as snapshot and as state hash. */
    void save(StateWriter out);

    /** Replaces the whole state with what {@link #save} wrote, read in the same order. */
    void load(StateReader in);

    /** Writes what the state hash covers. A large world can write a digest that it keeps up to date instead. */
    default void hash(StateWriter out) {
        save(out);
    }

    /**
     * Whether a player is to get another's signals. The server asks its own copy ten times a second, for each pair of
     * present players, so this must be quick. It must not change the state.
     */
    default boolean sees(int viewer, int sender) {
        return true;
    }
}
