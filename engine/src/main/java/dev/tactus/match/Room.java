package dev.tactus.match;

import dev.tactus.game.Limits;
import java.nio.file.Path;
import java.util.List;

/**
 * The host's controls for one match after another on the same connections. Any thread may call them, and they take
 * effect in the order of the calls. Each returns false, and does nothing, if the server is closed or 1,024 earlier calls
 * are still waiting.
 */
public interface Room {
    /** The name of the room that every server has. */
    String MAIN = "main";

    /** The name by which clients ask for this room. */
    String name();

    /** The last closed tick. */
    long tick();

    /** The ticks a second. A match that was loaded keeps the rate at which it was saved. */
    int tickRate();

    /** Who is connected or within their grace time, as of the last quarter of a second. */
    List<Member> members();

    /** Sequences a command of up to {@link Limits#COMMAND_BYTES} bytes from the server itself. */
    boolean send(byte[] command);

    /** Stops the ticks after the next one. Inputs, joins and leaves wait, and links stay alive. */
    boolean pause();

    /** Lets the ticks go on. */
    boolean resume();

    /** Ends the match with a result of up to {@link Limits#RESULT_BYTES} bytes. */
    boolean end(byte[] result);

    /** Starts a new match with everybody who is connected. A running match first ends with an empty result. */
    boolean start(byte[] parameters);

    /** Removes a player, who is shown the message and may come back. */
    boolean kick(int player, String message);

    /** As {@link #kick(int, String)}, by key, which also reaches a spectator. */
    boolean kick(Member member, String message);

    /** Gives up an absent player's seat. It does nothing to a player who is connected. */
    boolean forget(int player);

    /**
     * Saves the world as of the last closed tick, and keeps what the file held as {@code FILE.previous}. The listener
     * hears how it went; a match that has ended is not saved. Ticks do not wait for it, except offline.
     */
    boolean save(Path file);
}
