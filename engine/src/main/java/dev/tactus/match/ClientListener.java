package dev.tactus.match;

import dev.tactus.game.Simulation;
import dev.tactus.game.Tick;
import java.io.UncheckedIOException;

/**
 * Hears what happens to a client, on the thread that polls it. A method may send inputs or close the client, but not
 * poll it.
 *
 * @param <S> the game's state
 */
public interface ClientListener<S extends Simulation> {
    /** The status changed. */
    default void onStatus(Status status) {}

    /**
     * The state is a new object that no tick has led to: on joining, for a new match, after a long outage and after a
     * repair. Drop what was kept of the old one, such as positions for interpolation.
     */
    default void onLoad(S state) {}

    /** A tick was stepped. One poll may step several, so this is the place to keep positions for interpolation. */
    default void onTick(S state, Tick tick) {}

    /** The simulation emitted an effect in the given tick. */
    default void onEffect(Object effect, long tick) {}

    /** The fate of an input is settled. Every id is reported once. */
    default void onInput(long id, Outcome outcome) {}

    /** This client computed the hash of its state after a tick. */
    default void onHash(long tick, long hash) {}

    /** This client's hash for a tick differs from the server's. It repairs itself, or closes if that keeps happening. */
    default void onDesync(long tick) {}

    /** This client has the server's state again, and has found out what differed. */
    default void onRepaired(DesyncReport report) {}

    /** A replay or a report could not be written. The match goes on. */
    default void onFileError(UncheckedIOException error) {}

    /** The match ended, and the server has confirmed the final state. The host may start another. */
    default void onEnd(byte[] result) {}
}
