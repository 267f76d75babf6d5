package dev.tactus.testing;

import dev.tactus.game.Copyable;
import java.time.Duration;

/**
 * What a game's state costs on this machine. Each time is a median, after warming up. Immutable, and implemented only by
 * the engine.
 */
public interface Costs {
    /** The most bytes that the game saved. */
    int stateBytes();

    /** One tick. */
    Duration step();

    /** The hash that peers compare. */
    Duration hash();

    /** A save into memory. */
    Duration save();

    /** A load from memory. */
    Duration load();

    /** The copy that begins a rollback: the game's own if it is {@link Copyable}, and otherwise a save and a load. */
    Duration copy();

    /** That copy, and {@link #rollbackTicks} steps. */
    Duration rollback();

    /** How many ticks {@link #rollback} steps again. */
    int rollbackTicks();
}
