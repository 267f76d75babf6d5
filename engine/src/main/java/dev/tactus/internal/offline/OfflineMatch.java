package dev.tactus.internal.offline;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.peer.Peers;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Offline;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.agrona.CloseHelper;

/**
 * The one implementation of {@link Offline}.
 *
 * @param <S> the game's state
 */
public final class OfflineMatch<S extends Simulation> implements Offline<S> {
    private final Game<S> game;
    private final MemoryPlatform.OfServer host;
    private final Server<S> server;
    private final List<Client<S>> clients = new ArrayList<>();
    private boolean closed;

    /** Starts a server whose sleeper is never interrupted, as on virtual time. */
    public OfflineMatch(
            Game<S> game, ServerOptions options, ServerListener<S> listener, LongSupplier clock, LongConsumer sleeper) {
        this(game, options, listener, clock, sleeper, () -> false);
    }

    /**
     * Starts the server.
     *
     * @param clock reads a monotonic clock in nanoseconds
     * @param sleeper blocks for up to so many nanoseconds; only the calls that wait use it
     * @param interrupted whether the calling thread is interrupted, so that the sleeper would return at once
     */
    public OfflineMatch(
            Game<S> game,
            ServerOptions options,
            ServerListener<S> listener,
            LongSupplier clock,
            LongConsumer sleeper,
            BooleanSupplier interrupted) {
        this.game = game;
        host = new MemoryPlatform.OfServer(new OfflineScheduler(clock, sleeper, interrupted));
        ServerOptions inline = options.withSettings(inline(options.settings()));
        server = Peers.host(host, game, inline, listener);
    }

    @Override
    public Server<S> server() {
        return server;
    }

    @Override
    public Client<S> join(ClientOptions options, ClientListener<S> listener) {
        if (closed) {
            throw new IllegalStateException("This offline match is closed");
        }
        release(client -> client.status().isClosed());
        ClientOptions inline = options.withSettings(inline(options.settings()));
        Client<S> client = Peers.join(new MemoryPlatform.OfClient(host), game, inline, listener);
        clients.add(client);
        return client;
    }

    @Override
    public void close() {
        closed = true;
        try (server) {
            release(client -> true);
        }
    }

    /** Closes and forgets these clients, newest first. One whose listener throws holds up no other. */
    private void release(Predicate<Client<S>> which) {
        List<Client<S>> released =
                new ArrayList<>(clients.stream().filter(which).toList());
        clients.removeAll(released);
        Collections.reverse(released);
        CloseHelper.closeAll(released);
    }

    private static Settings inline(Settings settings) {
        return settings.with(Settings.THREADING, Threading.INLINE);
    }
}
