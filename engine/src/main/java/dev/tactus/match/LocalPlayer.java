package dev.tactus.match;

import dev.tactus.game.Limits;
import dev.tactus.game.Message;
import dev.tactus.game.Simulation;
import org.agrona.DirectBuffer;

/**
 * One of the players on a client, with a seat and inputs of their own. A {@link Client} is its own first player, and has
 * any others in {@link Client#localPlayers}. Each belongs to the client's thread, and checks and copies its arguments as
 * the client does. The ids of inputs are unique across the client. Only the engine implements this.
 *
 * <p>The players of one client share its queue of {@link Limits#QUEUED_INPUTS} inputs and its rate of chat. If one of
 * them fills their queue on the server, the later inputs of the others wait too.
 */
public interface LocalPlayer {
    /** The player's index, or {@link Client#NO_PLAYER} for a spectator and until the client has a state. */
    int player();

    /**
     * Sets what the player holds now, such as keys and stick. Call it every frame: only changes travel.
     *
     * <p>Each change is an event, so a key that is tapped between two ticks still counts. A game that gets its keys as
     * events has the least delay if it also calls this from the event. The server clears the held input after
     * {@code timeout.held} of silence, and a client that returns sends what is held then.
     *
     * @param held up to {@link Limits#HELD_BYTES} bytes
     * @return an id for {@link ClientListener#onInput}, or {@link Client#NOT_QUEUED} if nothing changed, the client is
     *     closed, or 65,536 outcomes are waiting for a poll
     * @throws IllegalStateException for a spectator
     */
    long hold(byte[] held);

    /** As {@link #hold(byte[])}, for a typed message. */
    default long hold(Message held) {
        return hold(Message.encode(held));
    }

    /** As {@link #hold(byte[])}. */
    long hold(DirectBuffer buffer, int offset, int length);

    /**
     * Sends a command, which is applied exactly once and in order. One sent before the client is live waits until then.
     *
     * <p>A command that is sent while the match waits is applied when that match begins. It is {@link Outcome#REFUSED}
     * if the host replaces the waiting match, closes the room, or ends the match in its lobby. A client that has lost
     * its link by then may report {@link Outcome#UNKNOWN} instead. A client that is still loading keeps its commands
     * for the first match that it catches up with.
     *
     * @param command up to {@link Limits#COMMAND_BYTES} bytes
     * @return an id for {@link ClientListener#onInput}, or {@link Client#NOT_QUEUED} if the queue is full, the match has
     *     ended or the client is closed
     * @throws IllegalStateException for a spectator
     */
    long send(byte[] command);

    /** As {@link #send(byte[])}, for a typed message. */
    default long send(Message command) {
        return send(Message.encode(command));
    }

    /** As {@link #send(byte[])}. */
    long send(DirectBuffer buffer, int offset, int length);

    /**
     * As {@link #send(byte[])}, for a given tick. The server honours the tick if it is still open and at most a second
     * ahead, and otherwise takes the next one. Later inputs wait behind this one.
     */
    long sendAt(long tick, byte[] command);

    /** As {@link #sendAt(long, byte[])}, for a typed message. */
    default long sendAt(long tick, Message command) {
        return sendAt(tick, Message.encode(command));
    }

    /** As {@link #sendAt(long, byte[])}. */
    long sendAt(long tick, DirectBuffer buffer, int offset, int length);

    /**
     * Sets the player's signal: a value such as a cursor, which is not simulated and of which only the newest counts.
     * It goes to those who {@linkplain Simulation#sees have this player in view}. Call it as often as you like.
     *
     * <p>The last value always arrives, and an older one never follows a newer one. Signals also flow during a pause.
     * They give way to inputs, so a link that is congested or downloading carries them only once a second. A spectator
     * gets every signal, and a client with several players gets those that any of them has in view.
     *
     * @param value up to {@link Limits#SIGNAL_BYTES} bytes, or none to withdraw the signal
     * @throws IllegalStateException for a spectator
     */
    void signal(byte[] value);

    /** As {@link #signal(byte[])}. */
    void signal(DirectBuffer buffer, int offset, int length);

    /**
     * Says whether the player is ready for the next match. It holds until a match begins, also across a reconnection, and
     * may be said before the lobby opens. A server without a lobby is not told.
     *
     * @throws IllegalStateException for a spectator
     */
    void setReady(boolean ready);

    /**
     * Changes the player's join data, for the lobby and the matches after it. While no lobby is open, it waits for one.
     *
     * <p>The server checks the change again, and then asks its {@link Admission}. If either refuses, the player keeps
     * the old data, so draw what {@link Client#lobby} shows. Changes are sent ten times a second at most, and only the
     * latest counts.
     *
     * @param joinData up to {@link Limits#JOIN_DATA_BYTES} bytes
     * @return false, with nothing changed, if {@link dev.tactus.game.Game#acceptsJoin} refuses it
     * @throws IllegalStateException for a spectator
     */
    boolean setJoinData(byte[] joinData);

    /** As {@link #setJoinData(byte[])}, for a typed message. */
    default boolean setJoinData(Message joinData) {
        return setJoinData(Message.encode(joinData));
    }

    /**
     * Says a line to everybody in the lobby. It comes back through {@link ClientListener#onChat}, without control
     * characters, unless the link is lost or the match begins first. A spectator may chat too.
     *
     * <p>Line breaks become spaces, and bidirectional overrides are removed. Members get the lines that were said since
     * they came, once each and in order. A client that reconnects or does not poll misses lines if it falls more than
     * 256 behind.
     *
     * @param text up to {@link Limits#CHAT_CHARACTERS} characters
     * @return false, with nothing sent, if the text is blank, no lobby is open, the client is reconnecting, or it has
     *     used up its {@link Limits#CHAT_BURST}
     */
    boolean chat(String text);
}
