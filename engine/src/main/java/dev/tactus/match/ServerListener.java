package dev.tactus.match;

import dev.tactus.game.Simulation;
import dev.tactus.game.Tick;

/**
 * Hears what happens in a room, on the thread that steps the server's copy of the game. Ticks never wait for it. An
 * exception from a method ends the match like one from the game.
 *
 * @param <S> the game's state
 */
public interface ServerListener<S extends Simulation> {
    /** The server's copy stepped a tick. Joins and leaves are among its events. Read the state only during the call. */
    default void onTick(Room room, S state, Tick tick) {}

    /** The simulation emitted an effect in the given tick. */
    default void onEffect(Room room, Object effect, long tick) {}

    /** The server computed the reference hash of the state after a tick. */
    default void onHash(Room room, long tick, long hash) {}

    /** A client reported that its hash for a tick differs. */
    default void onDesync(Room room, Member member, long tick) {}

    /** The match ended. {@link Room#start} begins another. */
    default void onEnd(Room room, byte[] result) {}
}
