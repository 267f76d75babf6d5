package dev.tactus.internal.cluster.etcd;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.address.HostAndPort;
import dev.tactus.internal.cluster.node.ClusterNode;
import dev.tactus.internal.connection.AeronServerPlatform;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.provider.ClusterProvider;
import dev.tactus.internal.shutdown.CloseOnExitServer;
import dev.tactus.internal.wire.Successors;
import dev.tactus.match.ClusterServer;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Starts a server on UDP, and has it join the cluster at {@code cluster.etcd}. */
public final class EtcdClusterProvider implements ClusterProvider {
    /** etcd may be starting too. */
    private static final Duration CONNECT = Duration.ofSeconds(10);

    /** A main room that takes longer to load, or waits for a takeover, opens after the start. */
    private static final Duration JOIN = Duration.ofSeconds(10);

    @Override
    public <S extends Simulation> ClusterServer<S> host(
            Game<S> game, ServerOptions options, ServerListener<S> listener) {
        Settings settings = options.settings();
        settings.validate();
        if (options.loadFile().isPresent() || options.mayOverwrite()) {
            throw new IllegalArgumentException(
                    "A server of a cluster cannot be told to load or overwrite a world, since"
                            + " the main room may be running elsewhere. Stop the cluster, and do it once without cluster.etcd.");
        } else if (settings.get(Settings.MIGRATION_ENABLED)) {
            throw new IllegalArgumentException(
                    "In a cluster a standby takes a match over, so turn migration.enabled off.");
        } else if (settings.get(Settings.RELAY_ADDRESS).isPresent()) {
            throw new IllegalArgumentException("An invite code leads to one server, and a cluster's rooms move between"
                    + " several, so leave relay.address unset on a cluster's servers.");
        } else if (settings.isSet(Settings.SERVER_KEY_FILE)
                && settings.get(Settings.SERVER_KEY_FILE).isEmpty()) {
            throw new IllegalArgumentException("A cluster's servers share one key, so server.key-file cannot be none.");
        } else if (!settings.isSet(Settings.BIND)
                && !settings.get(Settings.CLUSTER_ADDRESS)
                        .map(Successors::isLoopback)
                        .orElse(true)) {
            throw new IllegalArgumentException(
                    "cluster.address sends other machines to this server, but without bind it"
                            + " listens only to its own. Set bind, such as to 0.0.0.0.");
        }
        EtcdStore store = EtcdStore.connect(settings, CONNECT);
        try {
            HostAndPort named = advertisedHost(settings);
            ServerPlatform platform = AeronServerPlatform.bind(settings);
            String address =
                    new HostAndPort(named.host(), named.port() == 0 ? platform.port() : named.port()).toString();
            ClusterNode node = new ClusterNode(platform, store, address);
            DrainingServer<S> server = new DrainingServer<>(node.host(game, options, listener), node, store, settings);
            server.awaitJoin(JOIN);
            return new EtcdClusterServer<>(new CloseOnExitServer<>(server), node);
        } catch (RuntimeException | Error e) {
            store.close();
            throw e;
        }
    }

    /** The port is 0 unless {@code cluster.address} has one. */
    private static HostAndPort advertisedHost(Settings settings) {
        Optional<String> given = settings.get(Settings.CLUSTER_ADDRESS);
        String text = given.orElse(settings.get(Settings.BIND));
        HostAndPort parsed = HostAndPort.parse(text);
        if (!parsed.host().matches("[0.:]+")) {
            return new HostAndPort(parsed.host(), text.strip().equals(parsed.toString()) ? parsed.port() : 0);
        } else if (given.isPresent()) {
            throw new IllegalArgumentException("cluster.address is " + text + ", which nobody can dial.");
        }
        return new HostAndPort(addressTowards(settings.get(Settings.CLUSTER_ETCD)), 0);
    }

    /** For a server that listens on all addresses: the one from which it reaches etcd. No datagram is sent. */
    private static String addressTowards(List<String> endpoints) {
        for (String endpoint : endpoints) {
            HostAndPort etcd = HostAndPort.parse(URI.create(endpoint).getAuthority());
            InetSocketAddress target = new InetSocketAddress(etcd.host(), etcd.port());
            if (!target.isUnresolved()) {
                try (DatagramSocket socket = new DatagramSocket()) {
                    socket.connect(target);
                    if (!socket.getLocalAddress().isAnyLocalAddress()) {
                        return socket.getLocalAddress().getHostAddress();
                    }
                } catch (SocketException e) {
                    // There may be a route to the next endpoint.
                }
            }
        }
        throw new IllegalArgumentException("This server's own address is not clear from bind. Set cluster.address.");
    }
}
