package dev.tactus;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.aeron.LibraryVersions;
import dev.tactus.internal.connection.AeronClientPlatform;
import dev.tactus.internal.connection.AeronServerPlatform;
import dev.tactus.internal.jvm.JvmOptions;
import dev.tactus.internal.offline.OfflineMatch;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.provider.ClusterProvider;
import dev.tactus.internal.replay.Playback;
import dev.tactus.internal.shutdown.CloseOnExitClient;
import dev.tactus.internal.shutdown.CloseOnExitOffline;
import dev.tactus.internal.shutdown.CloseOnExitServer;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Offline;
import dev.tactus.match.Replay;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/**
 * Joins a match, hosts one, or plays one offline. Nothing else has to be started: Aeron's media driver is embedded, and
 * ends with the last client or server that uses it. Any thread may call these methods.
 *
 * <pre>{@code
 * try (Client<World> client = Tactus.join("example.org:7777", GAME, ClientOptions.named("Ada"))) {
 *     while (!client.status().isClosed()) {
 *         client.hold(controls);
 *         client.poll();
 *         if (client.hasState()) {
 *             draw(client.state());
 *         }
 *     }
 * }
 * }</pre>
 *
 * <p>Whatever is still open when the JVM ends is closed by a shutdown hook: servers and offline matches save, and clients
 * say goodbye and finish their replays. That covers {@code System.exit}, the end of {@code main}, Ctrl-C, SIGTERM and a
 * closed terminal.
 *
 * <p>The JVM needs {@code --add-opens java.base/jdk.internal.misc=ALL-UNNAMED}. Without it every method throws an
 * {@link IllegalStateException} that says where to put the option. Each also throws
 * {@link IllegalArgumentException} for a game whose id is empty or too long, unless it only opens a replay.
 */
public final class Tactus {
    private Tactus() {}

    /** As {@link #join(String, Game, ClientOptions, ClientListener)}, without a listener. */
    public static <S extends Simulation> Client<S> join(String addressOrCode, Game<S> game, ClientOptions options) {
        return join(addressOrCode, game, options, new ClientListener<>() {});
    }

    /**
     * Begins to join a server, and returns without waiting for the network. Poll the client and watch its
     * {@linkplain Client#status status}: an unknown name, a server that does not answer and a refusal all show there.
     *
     * @param addressOrCode {@code host}, {@code host:port} or {@code [ipv6]:port}; the port defaults to 7777.
     *     With the setting {@code relay.address} it may be a host's invite code, as a player typed or pasted it
     * @param game must have the same id, version and content hash as the server's
     * @param options who joins, and with which settings
     * @param listener called inside {@link Client#poll}
     * @return a client that the caller must close
     * @throws IllegalArgumentException if the address is malformed, or the code is mistyped or has no
     *     {@code relay.address}
     * @throws UncheckedIOException if the key file cannot be used, or an inline client has no room for Aeron's files
     */
    public static <S extends Simulation> Client<S> join(
            String addressOrCode, Game<S> game, ClientOptions options, ClientListener<S> listener) {
        JvmOptions.require();
        LibraryVersions.require();
        return new CloseOnExitClient<>(Peers.join(
                AeronClientPlatform.create(addressOrCode, options.settings(), JoinWarmUp::runOnce),
                game,
                options,
                listener));
    }

    /** As {@link #host(Game, ServerOptions, ServerListener)}, without a listener. */
    public static <S extends Simulation> Server<S> host(Game<S> game, ServerOptions options) {
        return host(game, options, new ServerListener<>() {});
    }

    /**
     * Starts a server, which listens on UDP {@code port} when this returns. A player can host in the
     * game's own process, and then join {@link Server#port} on loopback like anybody else. The server's threads do not
     * keep the JVM alive. The first call in a JVM takes longer, as it plays one join on loopback to load the classes for it.
     *
     * <p>With {@code cluster.etcd} it joins a cluster, and returns a {@link dev.tactus.match.ClusterServer}. That needs
     * the dependency {@code dev.tactus:tactus-cluster}, without which it throws {@link IllegalStateException}.
     *
     * <p>With {@code save.file} or {@code replay.file}, a room opens with the newest state in its save, journal and
     * replays, unless that match has ended. If a journal or a replay cannot be played, as after a change of rules, the
     * room reports that, keeps those files, and goes on from the save. A resumed world is not paused. It keeps its seed
     * and parameters, and its tick rate and seats unless {@code tick-rate} or {@code max-seats} is set. The start fails
     * if {@code seed} is set to another one. All who were present in the stored state leave in its first tick.
     *
     * <p>If the save itself cannot be loaded, the room does not open, and its files stay as they are. It never falls
     * back to {@code FILE.previous} by itself. A server locks its files, so a second one cannot use them.
     *
     * @param game makes the server's own simulation, which is the reference
     * @param options the settings, the first match's parameters and the check of who may join
     * @param listener called on the thread that steps the server's simulation
     * @return a server that the caller must close
     * @throws UncheckedIOException with a message fit to show, if a port is taken, the address is not this machine's, the
     *     key file, a save or a replay cannot be used, or there is no room for Aeron's files
     * @throws dev.tactus.config.SettingsException if the settings contradict each other
     */
    public static <S extends Simulation> Server<S> host(
            Game<S> game, ServerOptions options, ServerListener<S> listener) {
        JvmOptions.require();
        LibraryVersions.require();
        JoinWarmUp.runOnce();
        if (!options.settings().get(Settings.CLUSTER_ETCD).isEmpty()) {
            return ClusterProvider.find().host(game, options, listener);
        }
        return new CloseOnExitServer<>(
                Peers.host(AeronServerPlatform.bind(options.settings()), game, options, listener));
    }

    /** As {@link #offline(Game, ServerOptions, ServerListener)}, without a listener. */
    public static <S extends Simulation> Offline<S> offline(Game<S> game, ServerOptions options) {
        return offline(game, options, new ServerListener<>() {});
    }

    /**
     * Starts a match in memory, with the same rules and the same {@link Client} as one on the network, but without
     * sockets or threads.
     *
     * @param game makes the state of the server and of each client
     * @param options as for {@link #host}; address, port and threading are ignored
     * @param listener called while the server or one of its clients is polled
     * @return a match that the caller must close
     * @throws UncheckedIOException if the key file, a save or a replay cannot be used
     * @throws dev.tactus.config.SettingsException if the settings contradict each other
     */
    public static <S extends Simulation> Offline<S> offline(
            Game<S> game, ServerOptions options, ServerListener<S> listener) {
        JvmOptions.require();
        return new CloseOnExitOffline<>(new OfflineMatch<>(
                game,
                options,
                listener,
                System::nanoTime,
                LockSupport::parkNanos,
                () -> Thread.currentThread().isInterrupted()));
    }

    /** Opens a replay, a save or a desync report without a listener. */
    public static <S extends Simulation> Replay<S> replay(Path file, Game<S> game) {
        return replay(file, game, new ClientListener<>() {});
    }

    /**
     * Opens a replay, a save or a desync report at its first tick. It reads the whole file once, to check it, and never
     * changes it. A replay may be cut off or still being written.
     *
     * @param game must be the version that played a replay; a save may be of an earlier one
     * @param listener called inside {@link Replay#step} and {@link Replay#seek}
     * @return a replay that the caller must close
     * @throws UncheckedIOException with a plain message, if the file is missing, damaged, foreign or newer
     */
    public static <S extends Simulation> Replay<S> replay(Path file, Game<S> game, ClientListener<S> listener) {
        JvmOptions.require();
        return Playback.open(file, game, listener);
    }
}
