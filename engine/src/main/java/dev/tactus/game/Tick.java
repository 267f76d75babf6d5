package dev.tactus.game;

import dev.tactus.internal.message.MessageCodec;
import org.agrona.DirectBuffer;

/**
 * One step of the match: what happened in it, and who is there afterwards. The object, and each event and buffer from
 * it, is reused: all are valid only during the call that received it, on that thread.
 *
 * <p>A listener may read a tick, but {@link #emit}, {@link #emitAtOnce} and {@link #end} throw
 * {@link IllegalStateException} outside {@link Simulation#step}. Only the engine implements it.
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

    /**
     * An event, in order of timestamp. The next call may reuse the returned object.
     *
     * @throws IndexOutOfBoundsException unless the index is from 0 to below {@link #eventCount}
     */
    Event event(int index);

    /** The events in order, for a for-each loop. Loops over it cannot nest. */
    Iterable<Event> events();

    /** How many players are present after this tick's events. */
    int playerCount();

    /**
     * The player at {@code index} among those present, in ascending order.
     *
     * @throws IndexOutOfBoundsException unless the index is from 0 to below {@link #playerCount}
     */
    int player(int index);

    /** Whether a player is present after this tick's events. It is false for a number that is no player's. */
    boolean isPresent(int player);

    /**
     * Whether a player is present and can play, after this tick's events. It turns false within a second of their link
     * going down, and true again once they are back and have caught up, so a bot can stand in meanwhile. No event marks
     * the change, and the player stays {@linkplain #isPresent present} until {@code timeout.seat} has passed.
     *
     * <p>A player who has to download the world again is not connected until they have caught up. Packet loss, a long
     * round trip and a game that stops polling do not count. During a pause the change waits for the next tick.
     */
    boolean isConnected(int player);

    /** The name of a present or remembered player, and otherwise the empty string. */
    String name(int player);

    /** What a player holds after this tick's events: empty at first, after it was cleared, and for the absent. */
    DirectBuffer held(int player);

    /** As {@link #held(int)}, as a typed message. A player who holds none has the {@linkplain Message#decode default}. */
    default <M extends Message> M held(int player, Class<M> type) {
        return type.cast(MessageCodec.of(type).decodeOrDefault(held(player)));
    }

    /** The simulation's generator, usable only inside {@link Simulation#step}. */
    Dice random();

    /**
     * Announces something that is not state, such as a victory fanfare. Each peer's listener receives it once, when the
     * tick is confirmed. The object is handed over as it is, so do not change it afterwards.
     *
     * @throws IllegalArgumentException beyond {@link Limits#EFFECTS_PER_TICK} effects in this tick
     */
    void emit(Object effect);

    /**
     * As {@link #emit}, but a predicting client announces it as soon as it predicts it, and so may announce what then
     * does not happen. It is still announced once, however often the tick is stepped again, and even if it moves to a
     * nearby tick. Effects are told apart by {@link Object#equals}, so use a record or an enum.
     *
     * <p>Leave the tick number out of the effect. If an effect was announced and then undone, the next equal one within
     * {@code prediction.window} is not announced.
     */
    void emitAtOnce(Object effect);

    /**
     * Ends the match after this tick. The result is copied, and every peer's listener receives it.
     *
     * @throws IllegalArgumentException if it has more than {@link Limits#RESULT_BYTES} bytes
     */
    void end(byte[] result);

    /** As {@link #end(byte[])}, for a typed message. */
    default void end(Message result) {
        end(Message.encode(result));
    }
}
