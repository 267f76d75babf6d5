package dev.tactus.match;

import dev.tactus.game.Limits;
import dev.tactus.game.Simulation;
import java.util.List;
import java.util.Optional;

/**
 * One machine's end of a match, for a player, several local players or a spectator.
 * It belongs to one thread at a time, normally the game loop, and its
 * listener is called on that thread, inside {@link #poll} and {@link #close}. Only {@link #awaitFrame},
 * {@link #await} and {@link #close} block.
 *
 * <p>Payloads are copied before a call returns. One above its limit throws {@link IllegalArgumentException}, and a
 * range outside its buffer {@link IndexOutOfBoundsException}. Trouble with the link or the server throws nothing: it
 * shows in the {@link #status}. A closed client still answers, with what it last knew. Only the engine implements this.
 *
 * @param <S> the game's state
 */
public interface Client<S extends Simulation> extends LocalPlayer, AutoCloseable {
    /** What {@link #send} and {@link #hold} return in place of an id when they queued nothing. */
    long NOT_QUEUED = -1;

    /**
     * What stands in place of a player index for a spectator, and for a client that has no seat yet. It differs from
     * {@link dev.tactus.game.Event#SERVER}, so no event has it. It is negative, so check before indexing an array.
     */
    int NO_PLAYER = -2;

    /**
     * The players on this client: itself, and then those of {@link ClientOptions#withLocalPlayer} in order. A spectator has
     * none. The list does not change.
     */
    List<LocalPlayer> localPlayers();

    /**
     * Who is in the lobby as of the last poll, this client included: the players by index, and then the spectators. It is
     * empty while no lobby is open. The list does not change.
     */
    List<LobbyMember> lobby();

    /**
     * Steps the simulation through the ticks that are due, and calls the listener. It never blocks, and returns early
     * from a long catch-up so that the game keeps drawing. An exception from the game or the listener closes the client
     * and is thrown from here. A player whose game stops polling for {@code timeout.held} has their held input cleared.
     *
     * <p>While the client catches up, a poll takes about as long as the rest of the game's frame, and up to 16 times
     * that if the backlog does not shrink. A client that still cannot keep up closes with {@code TOO_SLOW}. One whose
     * download, catch-up or repair has not moved for 60 seconds closes with {@code TIMEOUT}.
     *
     * @return how many ticks it confirmed or predicted
     * @throws IllegalStateException if the listener calls it
     */
    int poll();

    /**
     * Waits until {@link #poll} may have work, but no longer than the timeout and no longer than 100 ms. It is for
     * loops that have no frame to wait for, and returns at once after {@link #close}.
     */
    void await(long timeoutNs);

    /**
     * Waits until the next frame should begin, in place of a game loop's own sleep. Frames then begin just after ticks
     * arrive, which saves a tick half a frame of waiting. Read the controls right after it, then send, poll and draw.
     *
     * <p>It never waits for a tick, so the rate holds when ticks are late, at any tick rate, in every phase and after
     * {@link #close}. To follow the ticks, a frame is up to 2% longer or shorter. The frame after a late one is shorter
     * by an eighth at most. The first call returns at once, and so does a call on an interrupted thread, which stays
     * interrupted. With inline threading it does this client's network work meanwhile. It never calls the listener.
     *
     * <p>The gain is greatest when the frame rate is the tick rate, and there is none at 144 frames and 60 ticks a
     * second. With several clients on one thread, call it on only one of them. It does no network work for another
     * inline client or an inline server, but in an offline match it runs all peers.
     *
     * @param framesPerSecond from 1 to {@link Limits#FRAMES_PER_SECOND}; it may change from call to call
     * @throws IllegalArgumentException if the rate is outside that range
     * @throws IllegalStateException if the listener calls it
     */
    void awaitFrame(int framesPerSecond);

    /** Where the client stands, as of the last poll. */
    Status status();

    /** Whether {@link #state} has something to return. Once true, it stays true. */
    boolean hasState();

    /**
     * The state to draw, after {@link #tick}: the predicted one while the client predicts, and otherwise the confirmed
     * one. Only read it, and ask again after each poll, which may replace the object.
     *
     * @throws IllegalStateException until {@link #hasState} is true
     */
    S state();

    /** As {@link #state}, but always the state that every peer has after {@link #confirmedTick}. */
    S confirmedState();

    /**
     * Switches prediction, which starts as {@code prediction.enabled} says, from the next poll. A spectator has none.
     *
     * <p>Prediction stops while the match is paused, waiting or over, and for a moment when its tick rate changes.
     * While it runs, {@code playout} has no effect. The predicted state goes at most {@code prediction.window} beyond
     * the confirmed one, so with a longer round trip the player waits for the difference. Hashes, replays and the end
     * of a match come only from the confirmed state.
     */
    void setPredictionEnabled(boolean value);

    /** Whether prediction is switched on. Even then nothing is predicted unless the match is running. */
    boolean isPredictionEnabled();

    /** The name of a present or remembered player as of {@link #confirmedTick}, and otherwise the empty string. */
    String name(int player);

    /** The tick of {@link #state}, or 0 until there is one. */
    long tick();

    /** The last tick whose bundle has been stepped. */
    long confirmedTick();

    /** The server's ticks a second, or 0 until the client has a state. */
    int tickRate();

    /** How far the last poll was from the last tick towards the next, from 0 to 1, for drawing between ticks. */
    double tickFraction();

    /** Figures for a game's own display. Each call makes a new object. */
    Statistics statistics();

    /** How often something has happened to this client. */
    long count(Counter counter);

    /** The fingerprint of this client's key, by which a server knows the player. */
    String fingerprint();

    /**
     * The fingerprint of the key that the server last showed, or empty until one has answered. It is there even if the
     * client refused the key, so a game can ask its player whether to trust it, and join again with it as
     * {@code server.fingerprint}.
     */
    Optional<String> serverFingerprint();

    /**
     * The server that this client runs since it has {@linkplain ClientOptions#asSuccessor taken the match over}, as of
     * the last poll. It needs no polling, and is closed with this client.
     */
    default Optional<Server<S>> server() {
        return Optional.empty();
    }

    /**
     * Delivers what is still queued and says goodbye, waiting a second at most, then releases every thread, socket and
     * file. Inputs not yet reported are reported as {@link Outcome#UNKNOWN}. Call it even if the status is closed
     * already; a second call does nothing. In a cluster it first waits until its last inputs are in ticks, which takes a
     * round trip, or up to two seconds if its server has just failed.
     */
    @Override
    void close();
}
