package dev.tactus.internal.simnet;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.platform.Acceptor;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.secure.DerivedKeys;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The machine that clients dial. */
public final class ServerNode extends Node {
    static final int PORT = 7777;

    private final SimulatedServerPlatform platform;

    ServerNode(SimulatedNetwork network) {
        platform = new SimulatedServerPlatform(network);
    }

    /** As {@link #host(Game, ServerOptions, ServerListener)}, without a listener. */
    public <S extends Simulation> Server<S> host(Game<S> game, ServerOptions options) {
        return host(game, options, new ServerListener<>() {});
    }

    /** Starts a server on this machine. The simulated game thread polls it from now on. */
    public <S extends Simulation> Server<S> host(Game<S> game, ServerOptions options, ServerListener<S> listener) {
        return drive(Peers.host(platform(options.settings().get(Settings.THREADING)), game, options, listener));
    }

    /** Makes the game thread poll a server that runs on this machine's {@link #platform}, and returns that server. */
    public <S extends Simulation> Server<S> drive(Server<S> server) {
        platform.gameThread.start(server::poll, server::await);
        return server;
    }

    /**
     * This machine's platform, for a test that starts its own server or agent. Nothing is polled until {@link #drive}.
     */
    public ServerPlatform platform(Threading threading) {
        platform.inline = threading == Threading.INLINE;
        return platform;
    }

    /** Sets how long each task of the server's simulation waits before it runs. The default is 50 microseconds. */
    public void setSimulationDelay(Duration delay) {
        platform.simulation.delayNs = delay.toNanos();
    }

    @Override
    SimulatedPlatform platform() {
        return platform;
    }

    private static final class SimulatedServerPlatform extends SimulatedPlatform implements ServerPlatform {
        private final SimulatedExecutor simulation = new SimulatedExecutor(this, 50_000);
        private final Set<Path> lockedFiles = new HashSet<>();
        private @Nullable Acceptor acceptor;

        SimulatedServerPlatform(SimulatedNetwork network) {
            super(network);
        }

        /** Each simulated server has its own set, because a real process loses its file locks when it is killed. */
        @Override
        public Set<Path> lockedFiles() {
            return lockedFiles;
        }

        @Override
        public void sleep(long timeNs) {
            // File work takes no virtual time.
        }

        @Override
        public int port() {
            return PORT;
        }

        @Override
        public Executor simulation() {
            return simulation;
        }

        @Override
        public Executor admissionWork() {
            return handshakeWork;
        }

        @Override
        public Optional<byte[]> defaultKey(String gameId, byte[] fresh) {
            return Optional.of(DerivedKeys.ofServer(gameId));
        }

        @Override
        public void start(Agent agent, Acceptor value) {
            acceptor = value;
            startAgent(agent);
        }

        @Override
        Receiver accept(Channel channel, Lane lane, long nowNs) {
            return Objects.requireNonNull(acceptor).accept(channel, lane, nowNs);
        }

        @Override
        boolean hasFinishedTasks() {
            return simulation.isIdle();
        }
    }
}
