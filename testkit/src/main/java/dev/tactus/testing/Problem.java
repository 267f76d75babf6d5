package dev.tactus.testing;

import dev.tactus.game.Copyable;
import dev.tactus.game.Game;
import dev.tactus.game.Tick;

/**
 * A way in which a game would desync or fail. Its {@code toString} says all of it, for people. Immutable, and implemented
 * only by the engine.
 */
public interface Problem {
    /** Which part of the check found it. Later releases may add kinds. */
    enum Kind {
        /** Two runs in one JVM differ, or the state changed outside a step. */
        UNREPEATABLE,
        /** A new simulation that loads a save differs or throws, as a late joiner would. */
        LOAD,
        /** A simulation that has stepped further and then loads a save, as in a rollback, differs or throws. */
        ROLLBACK,
        /** A simulation made by {@link Copyable#copyFrom} differs or throws. */
        COPY,
        /** The game's own hash tells equal states apart, or misses a saved field. */
        HASH,
        /** An effect passed to {@link Tick#emitAtOnce} is not equal to itself when its tick is stepped again. */
        EFFECT,
        /** The drawing code changed the state, or threw. */
        DRAWING,
        /** Another JVM differs, or could not run the game. */
        OTHER_JVM,
        /** The game threw in plain play. */
        EXCEPTION,
        /** A match differs or throws when other matches are played before or beside it in the same JVM. */
        LEAK
    }

    /** Which part of the check found it. */
    Kind kind();

    /** The seed of the match. A check that starts with this seed plays that match first. */
    long seed();

    /** The first bad tick. Tick 0 is the state that {@link Game#create} returns. A replay's ticks keep their numbers. */
    long tick();

    /**
     * The first saved field that differs, such as {@code players[2].x}, or the empty string if there is none to name.
     *
     * <p>A field that {@code save} leaves out shows as the saved field that it first changes.
     */
    String field();

    /** What happened, the likely causes, and the values that differ, in several lines. */
    String message();
}
