package dev.tactus.game;

import org.agrona.DirectBuffer;

/**
 * One step of the match: what happened in it, and who is there afterwards. The object, and each event and buffer from
 * it, is reused: all are valid only during the call that received it.
 */
public interface Tick {
    /** The first tick of a match is number 1. */
    long number();

    /** Ticks a second. */
    int rate();

    /** The match time that this tick covers. Scale movement by it, and the game keeps its speed at any rate. */
    long lengthNs();

    /** The match time at the end of this tick. It stands still during a pause. */
    long timeNs();

    /** How many events this tick has. */
    int eventCount();

    /** An event, in order of timestamp. The next call reuses the returned object. */
    Event event(int index);

    /** The events in order, for a for-each loop. Loops over it cannot nest. */
    Iterable<Event> events();

    /** How many players are present after this tick's events. */
    int playerCount();

    /** The player at {@code index} among those present, in ascending order. */
    int player(int index);

    /** Whether a player is present after this tick's events. */
    boolean isPresent(int player);

    /** The name of a present or remembered player, and otherwise the empty string. */
    String name(int player);

    /** What a player holds after this tick's events: empty at first, and after it was cleared. */
    DirectBuffer held(int player);

    /** The simulation's generator, usable only inside {@link Simulation#step}. */
    Dice random();

    /**
     * Announces something that is not state, such as a victory fanfare. Each peer's listener receives it once, when the
     * tick is confirmed. A tick can emit {@link Limits#EFFECTS_PER_TICK} effects.
     */
    void emit(Object effect);

    /**
     * As {@link #emit}, but a predicting client announces it as soon as it predicts it, and so may announce what then
     * does not happen. It is still announced once, however often the tick is stepped again, and even if it moves to a
     * nearby tick. Effects are told apart by {@link Object#equals}, so use a record or an enum.
     */
    void emitAtOnce(Object effect);

    /** Ends the match after this tick, with a result of up to {@link Limits#RESULT_BYTES} bytes. */
    void end(byte[] result);
}
