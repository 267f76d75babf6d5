package dev.tactus.internal.simnet;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.time.Duration;

/** A machine that runs a server on port 7777. */
public final class ServerNode extends Node {
    static final int PORT = 7777;

    private final SimulatedServerPlatform platform;

    ServerNode(SimulatedNetwork network, SimulatedInterface machine) {
        platform = new SimulatedServerPlatform(network, new SimulatedSocket(network, machine, PORT));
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
}
