package dev.tactus.match;

import dev.tactus.game.Simulation;
import dev.tactus.game.Tick;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Hears what happens in a room, on the thread that steps the server's simulation. Ticks never wait for it. An
 * exception from a method ends the match like one from the game.
 *
 * <p>The calls about one room come one after another, though not always on the same thread. Those about different rooms
 * can come at the same time, so what a listener shares between rooms must be thread-safe.
 *
 * <p>A state is only to read. It and a {@link Tick} are valid during the call, and all other arguments may be kept.
 *
 * @param <S> the game's state
 */
public interface ServerListener<S extends Simulation> {
    /** A room has opened, and has its world. It is the first call about that room. */
    default void onOpen(Room room) {}

    /** The room's match goes on from the state after a tick in a save or a replay. It follows {@link #onOpen}. */
    default void onLoad(Room room, long tick, Path file) {}

    /**
     * This server has taken the room over from another, whose last tick this was. It follows {@link #onOpen}. The calls
     * about ticks go on from the last that the other server is known to have made, so after a crash a few may be made
     * on both, {@link #onEnd} included.
     */
    default void onTakeover(Room room, long tick) {}

    /**
     * Another player hosts the main room now. This server sends its clients there, and should be closed. It is called on
     * another thread than the room's.
     *
     * <p>With an invite, the relay decides who hosts. On a LAN, a successor keeps looking for the old host for 5
     * minutes, and for as long as it is alone. When they meet, the old host gives way only if it has working links to
     * fewer than half of its clients, and to fewer than the successor has. Otherwise the successor gives way if they
     * meet within {@code timeout.seat}, or if it is alone and the old host still has a player on another machine. In
     * any other case both keep their matches.
     */
    default void onSuperseded() {}

    /** The relay has granted this server its {@linkplain Server#invite invite code}. It is called on the main room's thread. */
    default void onInvite(String code) {}

    /** The room has a standby on another server of the cluster, which has caught up. */
    default void onProtected(Room room) {}

    /**
     * A new player was refused, since every seat of a saved world is kept for somebody else. Raise {@code max-seats},
     * or {@linkplain Room#forget forget} one of the {@link Room#absentPlayers}. It is called at most once a minute for
     * a room.
     */
    default void onSeatsFull(Room room) {}

    /**
     * A room has closed, and its files are finished. It is the last call about that room, and at shutdown comes on the
     * thread that closes the server.
     */
    default void onClose(Room room) {}

    /** The server's simulation stepped a tick. Joins and leaves are among its events. */
    default void onTick(Room room, S state, Tick tick) {}

    /** The simulation emitted an effect in the given tick. */
    default void onEffect(Room room, Object effect, long tick) {}

    /** The server computed the reference hash of the state after a tick. */
    default void onHash(Room room, long tick, long hash) {}

    /** The given tick announced another tick rate, which holds from the tick after it. */
    default void onTickRate(Room room, long tick, int tickRate) {}

    /**
     * The server's simulation is over a second behind the room's ticks. It is called at most once in 10 seconds for a
     * room, and on another thread, since the room's own may never return. An exception from it is only logged.
     */
    default void onSlow(Room room, long behindNs) {}

    /** A client reported that its hash for a tick differs. */
    default void onDesync(Room room, Member member, long tick) {}

    /** A member said a line in the lobby, and it has been passed on. */
    default void onChat(Room room, Member member, String text) {}

    /**
     * A command of {@link Room#send} entered no tick: its match was over, or was replaced or closed before it began.
     */
    default void onCommandDropped(Room room, byte[] command) {}

    /** The match ended. {@link Room#start} begins another. A waiting match that a start replaces has no end. */
    default void onEnd(Room room, byte[] result) {}

    /** The state after a tick is on the disk. The save at shutdown is reported on the thread that closes the server. */
    default void onSave(Room room, long tick, Path file) {}

    /** A save or a replay could not be written, or read as the room opened. The files stay, and the match goes on. */
    default void onFileError(Room room, UncheckedIOException error) {}

    /**
     * The game or this listener threw, which has ended the match. That includes a save that throws as the room closes,
     * which is reported before {@link #onClose}. It is also called when the game has fallen {@code history-size}
     * behind: then on another thread, as {@link #onSlow} is, and without a replay.
     *
     * <p>{@link ServerOptions#withLoad(Path)} on the replay goes on from the tick before the one that failed.
     *
     * @param replay a short replay in {@code report.directory} whose last tick is the one that failed; there is
     *     none for a state above 32 MiB
     */
    default void onFailure(Room room, Throwable cause, Optional<Path> replay) {}
}
