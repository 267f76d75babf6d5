package dev.tactus.match;

import dev.tactus.game.Simulation;
import dev.tactus.game.Tick;
import java.io.UncheckedIOException;
import java.util.List;
import org.agrona.DirectBuffer;

/**
 * Hears what happens to a client, on the thread that polls or closes it. A method may send inputs or close the client,
 * but not poll it. An exception from one closes the client, and comes out of that call.
 *
 * <p>A state is only to read, and changes with the next tick. A {@link Tick} or a buffer is valid during the call. All
 * other arguments may be kept.
 *
 * @param <S> the game's state
 */
public interface ClientListener<S extends Simulation> {
    /** The phase of the client's status has changed. */
    default void onStatus(Status status) {}

    /** {@link Client#lobby} has changed to this list, which is empty if the lobby has closed. */
    default void onLobby(List<LobbyMember> members) {}

    /**
     * A line was said in the lobby. It is plain text on one line, so escape it before it goes into markup.
     *
     * @param player who said it: an index, {@link Client#NO_PLAYER} for a spectator, or
     *     {@link dev.tactus.game.Event#SERVER} for the host, whose name is empty
     */
    default void onChat(int player, String name, String text) {}

    /**
     * The state was loaded from a snapshot, and is a new object: on joining, for a new match, after a long outage and
     * after a repair. Drop what was kept of the old one, such as positions for interpolation.
     */
    default void onLoad(S state) {}

    /**
     * A tick was confirmed. Each comes here once, with the events that every peer sees, and with the confirmed state.
     */
    default void onTick(S state, Tick tick) {}

    /**
     * The state to draw has moved on by one tick, predicted or confirmed. One poll may bring several, so this is the
     * place to keep positions for interpolation.
     */
    default void onAdvance(S state, long tick) {}

    /**
     * The state to draw was rebuilt, because a bundle contradicted the prediction. The tick is the same as before, so a
     * game can compare the old positions with the new and smooth the jump. When prediction stops, the tick is an
     * earlier one.
     */
    default void onCorrection(S state, long tick) {}

    /** The simulation emitted an effect in the given tick. Each comes here once. */
    default void onEffect(Object effect, long tick) {}

    /** An input shows in the predicted state for the first time, in the given tick. Its outcome is still to come. */
    default void onInputPredicted(long id, long tick) {}

    /** The outcome of an input is known. Every id is reported once. */
    default void onInput(long id, Outcome outcome) {}

    /** A present player who has a signal has come into view. {@link #onSignal} follows at once. */
    default void onEnterView(int player) {}

    /**
     * The signal of a player in view has changed. Values in between may be skipped. The buffer is valid during the
     * call.
     */
    default void onSignal(int player, DirectBuffer value) {}

    /** A player has gone out of view, left, or withdrawn their signal. */
    default void onLeaveView(int player) {}

    /** This client computed the hash of its state after a tick. */
    default void onHash(long tick, long hash) {}

    /**
     * This client's hash for a tick differs from the server's. It repairs itself, or closes if that keeps happening.
     *
     * <p>Until now the game has seen the wrong state and its effects. If the match has ended on the server but not in
     * that state, the last inputs may have been reported as applied although they came too late. A field that the hash
     * leaves out is found only once it has changed one that the hash covers.
     *
     * <p>The client stops stepping, downloads the server's state, and calls {@link #onLoad} and {@link #onRepair}. No
     * tick is stepped twice, and other players notice nothing. A fourth desync within five minutes closes the client
     * with {@code DESYNC}.
     */
    default void onDesync(long tick) {}

    /**
     * This client has the server's state again, and has found out what differed.
     *
     * <p>There is no report if a new match, a restart of the server or an outage beyond {@code history-size} replaces
     * the state first. After a desync on the last tick, {@link #onEnd} waits for the repair. If the host starts the
     * next match or closes before then, neither is called.
     */
    default void onRepair(DesyncReport report) {}

    /**
     * The match goes on with another player as its host, who has it up to the given tick. A client that had got further
     * goes back through {@link #onLoad}, and then sees later ticks again with other events. If this client is the new
     * host, {@link Client#server} has its server.
     *
     * <p>After going back, effects can come a second time, and a signal can return to an older value. A command whose
     * tick was undone is sent again, and is still reported only once. A player who joined after the given tick joins
     * again, and may get another index. The old host's player leaves at once if their client closed before the server,
     * and otherwise after {@code timeout.seat}.
     *
     * <p>To send inputs again, a client of a host with {@code migration.enabled} keeps its last 16,384, up to 2 MiB, in
     * about 3.5 MiB of memory. If the new host lacks older ones, the client closes with {@code TIMEOUT}. If no
     * successor appears after a host's goodbye, within 12 seconds by default, it closes with {@code SERVER_CLOSED}.
     */
    default void onHostChange(long tick) {}

    /** The listener for the server that this client is about to start, as it takes the match over. */
    default ServerListener<S> serverListener() {
        return new ServerListener<>() {};
    }

    /** A replay or a report could not be written. The match goes on. */
    default void onFileError(UncheckedIOException error) {}

    /** The match ended, and the server has confirmed the final state. The host may start another. */
    default void onEnd(byte[] result) {}
}
