package dev.tactus.internal.simnet;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.KeyLease;
import dev.tactus.internal.platform.KeyOwner;
import dev.tactus.internal.platform.RemoteServer;
import dev.tactus.internal.platform.ReservedPort;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A player's machine, with one client and any server that this client starts. */
public final class ClientNode extends Node {
    private final SimulatedNetwork network;
    private final SimulatedClientPlatform platform;
    private final long keySeed;
    private String serverName = SimulatedAddresses.FIRST_SERVER_NAME + ":" + ServerNode.PORT;
    private @Nullable KeyLease defaultKey;
    private Optional<Duration> serverSimulationDelay = Optional.empty();

    ClientNode(SimulatedNetwork network, Conditions conditions, long keySeed) {
        this.network = network;
        this.keySeed = keySeed;
        platform = new SimulatedClientPlatform(
                new SimulatedSocket(network, new SimulatedInterface(network.newAddress()), network.newPort()));
        set(conditions);
    }

    /** Names the server to join, by an address or an invite code, in place of {@link SimulatedNetwork#server}. */
    public ClientNode dialling(String addressOrCode) {
        serverName = addressOrCode;
        return this;
    }

    /** As {@link #join(Game, ClientOptions, ClientListener)}, without a listener. */
    public <S extends Simulation> Client<S> join(Game<S> game, ClientOptions options) {
        return join(game, options, new ClientListener<>() {});
    }

    /** Starts a client on this machine. The simulated game thread polls it from now on. */
    public <S extends Simulation> Client<S> join(Game<S> game, ClientOptions options, ClientListener<S> listener) {
        return drive(Peers.join(platform(options.settings()), game, options, listener));
    }

    /** Adds another machine whose client has the same key as this one's, as if they shared a key file. */
    public ClientNode sameKeyNode(Conditions conditions) {
        ClientNode sameKeyNode = new ClientNode(network, conditions, keySeed);
        sameKeyNode.serverName = serverName;
        sameKeyNode.defaultKey = defaultKey == null ? null : new KeyLease(defaultKey.key(), () -> {});
        return sameKeyNode;
    }

    /** Makes the game thread poll a client that runs on this machine's {@link #platform}, and returns that client. */
    public <S extends Simulation> Client<S> drive(Client<S> client) {
        platform.gameThread.start(client::poll, timeoutNs -> {
            if (client.status().isClosed()) {
                platform.gameThread.await(timeoutNs);
            } else {
                client.await(timeoutNs);
            }
        });
        return client;
    }

    /**
     * This machine's platform, for a test that starts its own client or agent. Nothing is polled until {@link #drive}.
     */
    public ClientPlatform platform(Threading threading) {
        platform.inline = threading == Threading.INLINE;
        return platform;
    }

    /** As {@link #platform(Threading)}, with the settings' threading and relay. */
    public ClientPlatform platform(Settings settings) {
        platform.settings = settings;
        return platform(settings.get(Settings.THREADING));
    }

    /** Puts a tap on the link, or removes it. */
    public void setObserver(@Nullable DatagramTap value) {
        platform.tap = value;
    }

    /** Moves to a new, unused address. What is sent to the old one is lost, and neither end is told. */
    public void changeAddress() {
        changeAddress(network.newAddress());
    }

    /** As {@link #changeAddress()}, to a given address, which others may share. */
    public void changeAddress(InetAddress value) {
        platform.socket.bind(network.newPort());
        platform.socket.machine.move(value, null);
    }

    /** As {@link ServerNode#setSimulationDelay}, for a server that this machine's client starts later. */
    public void setServerSimulationDelay(Duration delay) {
        serverSimulationDelay = Optional.of(delay);
    }

    /** Makes the open channels deliver nothing more, and tells neither end. The client has to reconnect. */
    public void breakChannels() {
        platform.channelBreaks++;
    }

    @Override
    SimulatedPlatform platform() {
        return platform;
    }

    private final class SimulatedClientPlatform extends SimulatedPlatform implements ClientPlatform {
        private @Nullable RemoteServer server;
        private boolean hasKey;

        SimulatedClientPlatform(SimulatedSocket socket) {
            super(ClientNode.this.network, socket);
        }

        /**
         * The first random bytes that a client asks for become its guest key. They come from {@code keySeed}, so that
         * {@link #sameKeyNode} can repeat them.
         */
        @Override
        public void randomBytes(byte[] into) {
            (hasKey ? random : new SplittableRandom(keySeed)).nextBytes(into);
            hasKey = true;
        }

        @Override
        public Optional<KeyLease> leaseDefaultKey(KeyOwner owner, byte[] fresh) {
            if (defaultKey == null) {
                defaultKey = network.keys.lease(owner);
            }
            return Optional.of(defaultKey);
        }

        @Override
        void stop() {
            super.stop();
            if (defaultKey != null) {
                defaultKey.release();
            }
        }

        @Override
        public RemoteServer server() {
            if (server == null) {
                server = locate(serverName);
            }
            return server;
        }

        @Override
        public ReservedPort reservePort(String bind, int port) {
            if (socket.machine.sockets.stream()
                    .anyMatch(other -> other.address().getPort() == port)) {
                throw new UncheckedIOException(new IOException("UDP port " + port + " is already in use"));
            }
            return new Reservation(new SimulatedSocket(network, socket.machine, port == 0 ? network.newPort() : port));
        }

        @Override
        public boolean idle(long timeoutNs) {
            await(timeoutNs);
            return true;
        }

        @Override
        public void start(Agent agent) {
            startAgent(agent);
        }
    }

    private final class Reservation implements ReservedPort {
        private final SimulatedSocket socket;
        private boolean isOpened;

        Reservation(SimulatedSocket socket) {
            this.socket = socket;
        }

        @Override
        public int port() {
            return socket.address().getPort();
        }

        @Override
        public ServerPlatform open(Settings settings) {
            isOpened = true;
            SimulatedServerPlatform server = new SimulatedServerPlatform(network, socket);
            server.inline = settings.get(Settings.THREADING) == Threading.INLINE;
            serverSimulationDelay.ifPresent(delay -> server.simulation.delayNs = delay.toNanos());
            startedServers.add(server);
            return server;
        }

        @Override
        public void close() {
            if (!isOpened) {
                socket.close();
            }
        }
    }
}
