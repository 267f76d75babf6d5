package dev.tactus.internal.simnet;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.KeyLease;
import dev.tactus.internal.platform.KeyOwner;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A player's machine, and its link to the server. All its channels share the two routes of that link. */
public final class ClientNode extends Node {
    @Nullable
    DatagramTap tap;

    int channelBreaks;

    /** The address with a port, which is new after each change. */
    InetSocketAddress socketAddress;

    private final SimulatedNetwork network;
    private final SimulatedClientPlatform platform;
    private final Route up;
    private final Route down;
    private final long keySeed;
    private @Nullable KeyLease defaultKey;

    ClientNode(SimulatedNetwork network, Conditions conditions, long keySeed) {
        this.network = network;
        this.keySeed = keySeed;
        platform = new SimulatedClientPlatform();
        up = new Route(conditions, network.random.nextLong());
        down = new Route(conditions, network.random.nextLong());
        socketAddress = new InetSocketAddress(network.newAddress(), 1);
    }

    /** As {@link #join(Game, ClientOptions, ClientListener)}, without a listener. */
    public <S extends Simulation> Client<S> join(Game<S> game, ClientOptions options) {
        return join(game, options, new ClientListener<>() {});
    }

    /** Starts a client on this machine. The simulated game thread polls it from now on. */
    public <S extends Simulation> Client<S> join(Game<S> game, ClientOptions options, ClientListener<S> listener) {
        return drive(Peers.join(platform(options.settings().get(Settings.THREADING)), game, options, listener));
    }

    /** Adds another machine whose client has the same key as this one's, as if they shared a key file. */
    public ClientNode sameKeyNode(Conditions conditions) {
        ClientNode sameKeyNode = new ClientNode(network, conditions, keySeed);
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

    /** The direction towards the server. */
    public Route up() {
        return up;
    }

    /** The direction from the server. */
    public Route down() {
        return down;
    }

    /** Changes the conditions in both directions. */
    public void set(Conditions conditions) {
        up.set(conditions);
        down.set(conditions);
    }

    /** Makes both directions lose every datagram, or ends that. */
    public void setCut(boolean cut) {
        up.set(up.conditions().withCut(cut));
        down.set(down.conditions().withCut(cut));
    }

    /** Puts a tap on the link, or removes it. */
    public void setObserver(@Nullable DatagramTap value) {
        tap = value;
    }

    /** The client's address, as the server sees it. */
    public InetAddress address() {
        return socketAddress.getAddress();
    }

    /** Moves to a new, unused address. What is sent to the old one is lost, and neither end is told. */
    public void changeAddress() {
        changeAddress(network.newAddress());
    }

    /** As {@link #changeAddress()}, to a given address, which others may share. */
    public void changeAddress(InetAddress value) {
        socketAddress = new InetSocketAddress(value, socketAddress.getPort() % 0xFFFF + 1);
    }

    /** Makes the open channels deliver nothing more, and tells neither end. The client has to reconnect. */
    public void breakChannels() {
        channelBreaks++;
    }

    @Override
    SimulatedPlatform platform() {
        return platform;
    }

    private final class SimulatedClientPlatform extends SimulatedPlatform implements ClientPlatform {
        private boolean hasKey;

        SimulatedClientPlatform() {
            super(network);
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
        public String serverName() {
            return "simulated:" + ServerNode.PORT;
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

        @Override
        public Channel dial(Lane lane, Receiver receiver) {
            ChannelEndpoint end = new SimulatedChannel(network, ClientNode.this, lane).clientEnd;
            end.dial(receiver);
            return end;
        }

        @Override
        public String dialProblem() {
            return "";
        }

        @Override
        Receiver accept(Channel channel, Lane lane, long nowNs) {
            throw new IllegalStateException("Nobody dials a client");
        }

        @Override
        boolean hasFinishedTasks() {
            return true;
        }
    }
}
