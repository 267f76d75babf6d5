package dev.tactus.match;

/**
 * A player whose view is more than 150 ms behind the server. Nobody else waits for them. Immutable, and implemented
 * only by the engine.
 */
public interface Laggard {
    /** What holds a player back. */
    enum Cause {
        /** Bundles reach them late or not at all. */
        LINK,
        /** They have the bundles, but their game does not step them in time. */
        CPU
    }

    /** The player's index, or {@link Client#NO_PLAYER} for a spectator. Only {@link Member#lag} reports spectators. */
    int player();

    /** What holds them back. */
    Cause cause();

    /** How far behind they are, to a millisecond and up to 65 seconds. */
    long behindNs();
}
