package dev.tactus.internal.peer;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.client.Clients;
import dev.tactus.internal.migration.HostMigration;
import dev.tactus.internal.migration.SuccessorServer;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.server.HostedServer;
import dev.tactus.internal.server.extension.ServerExtension;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.internal.wire.Sizes;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.util.List;
import java.util.function.Supplier;
import org.agrona.AbstractMutableDirectBuffer;

/** Starts clients and servers. Each takes over its platform, and closes it when it is closed or fails to start. */
public final class Peers {
    private Peers() {}

    /** Starts a client. */
    public static <S extends Simulation> Client<S> join(
            ClientPlatform platform, Game<S> game, ClientOptions options, ClientListener<S> listener) {
        return join(platform, game, options, listener, CounterOrigin.ZERO);
    }

    /** Starts a client whose counters begin elsewhere. */
    public static <S extends Simulation> Client<S> join(
            ClientPlatform platform,
            Game<S> game,
            ClientOptions options,
            ClientListener<S> listener,
            CounterOrigin origin) {
        return start(platform, game, () -> {
            Identity identity = Identity.ofClient(platform, game.id(), options);
            try {
                return Clients.start(
                        platform,
                        game,
                        options,
                        identity,
                        listener,
                        (order, match, serverListener) -> SuccessorServer.start(
                                game, options.successorOptions().orElseThrow(), order, match, serverListener, origin),
                        origin);
            } catch (RuntimeException | Error e) {
                identity.release();
                throw e;
            }
        });
    }

    /** Starts a server. */
    public static <S extends Simulation> Server<S> host(
            ServerPlatform platform, Game<S> game, ServerOptions options, ServerListener<S> listener) {
        return host(platform, game, options, listener, CounterOrigin.ZERO);
    }

    /** Starts a server whose counters begin elsewhere. */
    public static <S extends Simulation> Server<S> host(
            ServerPlatform platform,
            Game<S> game,
            ServerOptions options,
            ServerListener<S> listener,
            CounterOrigin origin) {
        return start(platform, game, () -> {
            boolean migrates = options.settings().validate().get(Settings.MIGRATION_ENABLED) && platform.port() != 0;
            return new HostedServer<>(
                    platform,
                    game,
                    options,
                    listener,
                    origin,
                    migrates ? List.of(new HostMigration(options, listener)) : List.of());
        });
    }

    /** Starts a server with further parts. */
    public static <S extends Simulation> Server<S> host(
            ServerPlatform platform,
            Game<S> game,
            ServerOptions options,
            ServerListener<S> listener,
            CounterOrigin origin,
            List<ServerExtension> extensions) {
        return start(platform, game, () -> {
            options.settings().validate();
            return new HostedServer<>(platform, game, options, listener, origin, extensions);
        });
    }

    private static <T> T start(Platform platform, Game<?> game, Supplier<T> peer) {
        try {
            if (!AbstractMutableDirectBuffer.SHOULD_BOUNDS_CHECK) {
                throw new IllegalStateException(
                        "Tactus reads strangers' bytes with Agrona, and needs its bounds checks."
                                + " Remove -Dagrona.disable.bounds.checks=true.");
            }
            Sizes.name("A game's id", game.id());
            if (game.maxLocalPlayers() < 1) {
                throw new IllegalArgumentException(
                        "Game.maxLocalPlayers must be at least 1, not " + game.maxLocalPlayers());
            }
            return peer.get();
        } catch (RuntimeException | Error e) {
            platform.close();
            throw e;
        }
    }
}
