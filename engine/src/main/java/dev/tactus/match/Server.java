package dev.tactus.match;

import dev.tactus.game.Message;
import dev.tactus.game.Simulation;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/**
 * A running server. Any thread may call it, except that one thread at a time runs {@link #poll} and {@link #await}.
 * Only {@link #await} and {@link #close} block. Arrays are copied before a call returns. Only the engine implements
 * this.
 *
 * @param <S> the game's state
 */
public interface Server<S extends Simulation> extends AutoCloseable {
    /** The server's UDP port. */
    int port();

    /** The fingerprint of the server's key, which a client can pin with {@code server.fingerprint}. */
    String fingerprint();

    /**
     * The code with which guests join through the {@code relay.address}. It is empty without that setting, and until the
     * relay has answered. It stays the same when this server or the relay restarts.
     */
    default Optional<String> invite() {
        return Optional.empty();
    }

    /** Why nobody can join by the code now, as a sentence for the host. It is empty without a {@code relay.address}. */
    default Optional<String> inviteProblem() {
        return Optional.empty();
    }

    /**
     * The room that clients join unless they name another. In a cluster it is on one server at a time. The others give a
     * closed room, so ask again and do not keep the answer.
     */
    Room room();

    /** The open room of this name. Names that look the same are the same, but case matters. */
    Optional<Room> room(String name);

    /** The rooms that are open now, oldest first, and so {@link #room()} first. The list does not change. */
    List<Room> rooms();

    /**
     * Opens a room that stays until {@link Room#close}. If it has {@code save.file} or {@code replay.file} from
     * earlier, it goes on with that world, and the parameters are not used. A room that a client opened under this name
     * becomes the host's, and gets a new world if its parameters differ. No other room waits for this.
     *
     * <p>The answer comes on one of the server's threads, and with {@code threading = inline} only while the server is
     * polled. It fails with {@link IllegalStateException} if the host already has this room or {@code max-rooms} rooms
     * open, or if the server closes; with {@link java.io.UncheckedIOException} if a file cannot be used; or with what
     * the game threw.
     *
     * <p>The room's files are in {@code FILE.rooms/NAME/}, beside {@code save.file} and {@code replay.file}. In that
     * directory's name, every byte but {@code a-z}, {@code 0-9}, {@code _} and {@code -} is written as {@code %xx}, and
     * a long name is cut and gets its SHA-256. So no two rooms share a directory on any file system.
     *
     * @param parameters what its first match is made from, up to {@link dev.tactus.game.Limits#PARAMETER_BYTES} bytes
     * @throws IllegalArgumentException if the name is empty, too long or has a control character, or the parameters are
     *     too long
     */
    CompletionStage<Room> openRoom(String name, byte[] parameters);

    /** As {@link #openRoom(String, byte[])}, for a typed message. */
    default CompletionStage<Room> openRoom(String name, Message parameters) {
        return openRoom(name, Message.encode(parameters));
    }

    /**
     * As {@link Room#setTickRate}, for every room that is open and every one that opens later.
     *
     * @throws IllegalArgumentException unless the rate is from 1 to 1,000
     */
    void setTickRate(int ticksPerSecond);

    /**
     * Removes the player with this key, and refuses the key from now on. The ban is stored with the main room's world.
     *
     * @throws IllegalArgumentException if this is not a fingerprint
     * @throws IllegalStateException if 65,536 other keys are banned
     */
    void ban(String fingerprint);

    /**
     * Lifts a ban that {@link #ban} made, and returns whether there was one. It leaves the {@code banned} setting
     * alone.
     *
     * @throws IllegalArgumentException if this is not a fingerprint
     */
    boolean unban(String fingerprint);

    /**
     * Why no client could join now, as a sentence for the host: the transport is out of space or file descriptors, or
     * has stopped. It is empty for a server that is merely full. It tries the file system, so call it as a health check
     * and not on every tick.
     */
    Optional<String> joinProblem();

    /** How often something has happened on this server. */
    long count(Counter counter);

    /**
     * With {@code threading = inline}, does the network work; call it at least once a tick. In either mode it throws,
     * once, the exception that ended the main room's match, or one that stopped the whole server. The failures of other
     * rooms go only to {@link ServerListener#onFailure} and the log. It never blocks.
     */
    void poll();

    /** Waits until {@link #poll} may have work, or for the timeout at most. */
    void await(long timeoutNs);

    /**
     * Tells the clients, waiting a second at most, then saves every room and releases every thread, socket and file. It
     * waits for a game that is behind to catch up. It throws any failure that {@link #poll} has not thrown yet, and may
     * be called again.
     *
     * @throws java.io.UncheckedIOException if a room's last ticks could not be written
     * @throws IllegalStateException if a room's last ticks are lost because its game never returned from a call
     * @throws IllegalStateException on the network thread, as in a {@link TickProbe}
     */
    @Override
    void close();

    /**
     * As {@link #close}, but the clients do not end. They keep trying for {@code timeout.seat}, and join the server that
     * is started in this one's place with the same key. Their seats and the world come from {@code save.file}.
     */
    void closeForRestart();
}
