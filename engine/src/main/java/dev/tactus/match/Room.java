package dev.tactus.match;

import dev.tactus.game.Limits;
import dev.tactus.game.Message;
import java.nio.file.Path;
import java.util.List;

/**
 * The host's controls for one match after another on the same connections. Any thread may call them, a listener's too,
 * and none blocks. Only the engine implements this.
 *
 * <p>A control that returns true has been queued, and takes effect soon after. It returns false, and does nothing, if
 * the room is closed or 1,024 earlier calls are still waiting. Commands, ends and starts keep their order. So do the
 * other controls, which may overtake a waiting command but never a start.
 *
 * <p>Arrays are copied before a call returns. One above its limit throws {@link IllegalArgumentException}.
 *
 * <p>A reference to a closed room keeps its world in memory, so drop it in {@link ServerListener#onClose}.
 */
public interface Room {
    /** The name of the room that every server has. */
    String MAIN = "main";

    /** Where a room's match stands. */
    enum Phase {
        /** It waits for {@code min-players}, or for the players in its lobby to be ready. */
        WAITING,
        /** Ticks are closing. */
        RUNNING,
        /** The host has paused it. */
        PAUSED,
        /** It has its result. {@link Room#start} begins another. */
        ENDED,
        /** The game or the listener threw, or fell too far behind. {@link Room#start} begins another. */
        FAILED,
        /** The room takes no more calls. A room that opens under the same name is another object. */
        CLOSED
    }

    /** The name by which clients ask for this room. */
    String name();

    /** The last closed tick. */
    long tick();

    /** The ticks a second of the next tick. A loaded match keeps its saved rate, unless {@code tick-rate} is set. */
    int tickRate();

    /**
     * Changes the tick rate of this match and the room's later ones. The next tick announces it to every peer, and the
     * tick after that is the first at the new rate. So in a match that stands still it waits for the ticks to go on.
     *
     * <p>Nobody has to reconnect. Settings that count ticks, such as {@code hash-interval}, then cover another span of
     * time.
     *
     * @throws IllegalArgumentException unless the rate is from 1 to 1,000
     */
    boolean setTickRate(int ticksPerSecond);

    /** Where the match stands. */
    Phase phase();

    /**
     * The match time of the closed ticks that the server's simulation has yet to step, not counting the newest. It is
     * near 0 in a room that keeps up. Ticks go on meanwhile, but hashes, joins and saves wait for it.
     */
    long behindNs();

    /** The elapsed time, not CPU time, that this room's simulation and its listener calls have taken so far. */
    long busyNs();

    /**
     * Who is connected, or silent for less than {@code timeout.seat}, as of the last quarter of a second. The list does
     * not change.
     */
    List<Member> members();

    /**
     * The players who are away and whose seats the room remembers, by index. The fingerprint is empty for a seat that
     * was loaded from a file without keys. The list does not change.
     */
    List<Member> absentPlayers();

    /**
     * Sequences a command of up to {@link Limits#COMMAND_BYTES} bytes from the server itself. One that finds no tick goes
     * to {@link ServerListener#onCommandDropped}.
     */
    boolean send(byte[] command);

    /** As {@link #send(byte[])}, for a typed message. */
    default boolean send(Message command) {
        return send(Message.encode(command));
    }

    /**
     * Stops the ticks after the next one. Inputs, joins and leaves wait, and links stay alive.
     *
     * <p>The next tick has a {@code PAUSED} event. Match time then stands still, but clients can still connect and
     * download.
     */
    boolean pause();

    /**
     * Lets the ticks go on. The next tick has a {@code RESUMED} event, and as many of the waiting events as fit into it.
     */
    boolean resume();

    /** Ends the match with a result of up to {@link Limits#RESULT_BYTES} bytes. */
    boolean end(byte[] result);

    /** As {@link #end(byte[])}, for a typed message. */
    default boolean end(Message result) {
        return end(Message.encode(result));
    }

    /**
     * Starts a new match with everybody who is connected, which waits for {@code min-players} and its lobby like the
     * first. A running match first ends with an empty result. One that is still waiting is replaced without an end,
     * and the commands that were sent for it are dropped. If the game cannot make the match, the room fails:
     * {@link #checkParameters} tells beforehand. Players who are ready in the lobby stay ready.
     *
     * @param parameters what it is made from, up to {@link Limits#PARAMETER_BYTES} bytes
     */
    boolean start(byte[] parameters);

    /** As {@link #start(byte[])}, for a typed message. */
    default boolean start(Message parameters) {
        return start(Message.encode(parameters));
    }

    /**
     * Tries parameters for {@link #start}, and changes nothing. Unlike the controls it blocks, while
     * {@link dev.tactus.game.Game#create} makes a state on the caller's thread.
     *
     * @throws IllegalArgumentException if the game cannot make a match from them, with what it threw as the cause
     */
    void checkParameters(byte[] parameters);

    /**
     * Begins a waiting match, even with fewer than {@code min-players} and whoever is ready. After a match, it starts
     * another from the same parameters and begins that. It does nothing to a match that is running or paused, or after
     * a {@link #start} that failed.
     *
     * <p>However a lobby's match begins, it first waits for players who are still loading the world or whose join data
     * is being checked, for {@code timeout.seat} at most. Every player in the lobby then has a {@code JOINED} event in
     * the first tick. One whose link is down, or who is still loading, joins as not connected. A tick holds 30 KiB of
     * joins, which is 26 players with the longest names and join data, and further ones follow in the next ticks.
     */
    boolean begin();

    /**
     * Says a line of up to {@link Limits#CHAT_CHARACTERS} characters to everybody in the lobby. It does nothing if the
     * text is blank or no lobby is open.
     */
    boolean chat(String text);

    /** Removes a player, and any others on the same client. They are shown the message, and may come back. */
    boolean kick(int player, String message);

    /** As {@link #kick(int, String)}, by key, which also reaches a spectator. */
    boolean kick(Member member, String message);

    /** Gives up an absent player's seat. It does nothing to a player who is connected. */
    boolean forget(int player);

    /**
     * Saves the world as of the last closed tick, and keeps what the file held as {@code FILE.previous}. The listener
     * hears how it went. A match that has ended is not saved, and a file that is not a save is not replaced. Ticks do
     * not wait for it, except offline.
     *
     * <p>Up to 8 saves can be under way, and each holds a copy of the world in memory.
     */
    boolean save(Path file);

    /** As {@link #save(Path)}, to the room's own save file. It also returns false if the room has none. */
    boolean save();

    /**
     * Stops the ticks, sends everybody away with {@link dev.tactus.game.Reason#ROOM_CLOSED}, saves the world and frees
     * the room's place. Commands and results that are still waiting get last ticks of their own, unless the match has
     * not started. A client can open the room again if {@code room.on-demand} allows.
     *
     * @return false for the main room, which closes only with the server
     */
    boolean close();
}
