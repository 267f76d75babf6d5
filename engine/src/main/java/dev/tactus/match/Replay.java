package dev.tactus.match;

import dev.tactus.game.Simulation;
import java.io.UncheckedIOException;

/**
 * A recorded match, re-simulated on the caller's thread and checked against the server's hashes. A save opens as a
 * replay of no ticks. Its listener hears of ticks, effects, hashes, desyncs and the end, as a client's does. An
 * exception from the game comes out of the call that stepped it, after which only {@link #seek} can go on.
 *
 * <p>It belongs to one thread at a time, and reads the file as it goes. Only the engine implements it.
 *
 * @param <S> the game's state
 */
public interface Replay<S extends Simulation> extends AutoCloseable {
    /** The tick after which the recording begins. */
    long firstTick();

    /** The last whole tick that the file had when it was opened. */
    long lastTick();

    /** Whether the recorder finished the file. If not, it was cut off or is still being written. */
    boolean isComplete();

    /** The last tick stepped. */
    long tick();

    /** The ticks a second at which this part of the match was played. */
    int tickRate();

    /** The state after {@link #tick}. Only read it, and ask again after a seek, which may replace the object. */
    S state();

    /** The name of a player who is present or remembered after {@link #tick}, and otherwise the empty string. */
    String name(int player);

    /** The hash of that state, as the peers of the match computed it. */
    long hash();

    /**
     * Steps the next tick.
     *
     * @return false if there is none
     * @throws IllegalStateException if the last step failed, and no seek has followed
     * @throws UncheckedIOException if the file cannot be read
     */
    boolean step();

    /**
     * Goes to the state after a tick, forwards or backwards, from the nearest keyframe. Of the ticks on the way, the
     * listener hears only of desyncs, and then {@link ClientListener#onLoad}.
     *
     * <p>A keyframe is a whole state in the file. Keyframes are 30 seconds apart, or a second for each 64 KiB of state
     * if that is longer.
     *
     * @throws IllegalArgumentException if the tick is not in the recording
     * @throws UncheckedIOException if the file cannot be read
     */
    void seek(long tick);

    /** Releases the file. */
    @Override
    void close();
}
