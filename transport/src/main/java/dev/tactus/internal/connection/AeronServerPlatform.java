package dev.tactus.internal.connection;

import dev.tactus.config.Settings;
import dev.tactus.internal.discovery.DiscoveryListener;
import dev.tactus.internal.gate.AddressCookies;
import dev.tactus.internal.gate.PendingConnections;
import dev.tactus.internal.keys.KeyDirectory;
import dev.tactus.internal.loop.SimulationPool;
import dev.tactus.internal.loop.WorkerPool;
import dev.tactus.internal.platform.Acceptor;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Capacity;
import dev.tactus.internal.platform.PlainSocket;
import dev.tactus.internal.platform.ServerPaths;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.thread.ThreadSafe;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * The platform of a server: one UDP port, its own driver, and the thread pools for simulation and admission. The
 * host's thread binds and starts it, and any thread may call the other methods.
 */
@ThreadSafe
public final class AeronServerPlatform extends AeronPlatform implements ServerPlatform {
    /** Each snapshot transfer adds a worker to these, so that compressing snapshots cannot delay saves. */
    private static final int WORKERS = 4;

    /** Clients and the host may each open {@code max-rooms} rooms, and a room has a loading and a stepping task. */
    private static final int TASKS_PER_ROOM = 4;

    /** In a cluster, a server has channels to the standbys of its rooms, and to the primaries of others. */
    private static final int CHANNELS_PER_ROOM = 4;

    private static final int SECRET_BYTES = 32;

    /** An admission check that hangs keeps its thread. This allows for as many hung checks as pending connections. */
    private static final int ADMISSION_THREADS = 2 * PendingConnections.MAX_PERMITS;

    private final WorkerPool admissionWork = WorkerPool.withoutQueue(ADMISSION_THREADS);
    private final SimulationPool simulation;
    private final ServerSockets sockets;
    private final DiscoveryListener discovery;
    private volatile @Nullable ServerGate gate;
    private @Nullable ServerPaths paths;

    private AeronServerPlatform(NetworkResources network, ServerSockets sockets, Settings settings) {
        super(network, settings.get(Settings.IDLE));
        this.sockets = sockets;
        if (settings.get(Settings.RELAY_ONLY)) {
            // Any answer would confirm the address to a guest who tries one after another.
            sockets.hide();
        }
        discovery = new DiscoveryListener(sockets.bound().socket().getLocalAddress(), settings);
        network.driver();
        int threads = settings.get(Settings.SIMULATION_THREADS);
        int spareCores = Math.max(1, Runtime.getRuntime().availableProcessors() - 1);
        simulation = new SimulationPool(
                threads == 0 ? spareCores : threads, TASKS_PER_ROOM * settings.get(Settings.MAX_ROOMS));
        simulation.start();
    }

    /**
     * Binds the port and starts the driver.
     *
     * @throws java.io.UncheckedIOException with a plain message, if the port or the driver's directory cannot be had
     */
    public static ServerPlatform bind(Settings settings) {
        return open(new ServerSockets(settings.get(Settings.BIND), settings.get(Settings.PORT)), settings);
    }

    /** Takes the sockets over, and closes them if it fails. */
    static ServerPlatform open(ServerSockets sockets, Settings settings) {
        int transfers = settings.get(Settings.SNAPSHOT_MAX_TRANSFERS);
        int members = Capacity.clients(settings);
        NetworkResources network = null;
        try {
            boolean isInCluster = !settings.get(Settings.CLUSTER_ETCD).isEmpty();
            int betweenServers = isInCluster ? CHANNELS_PER_ROOM * settings.get(Settings.MAX_ROOMS) : 0;
            int channels = members + transfers + betweenServers + PendingConnections.MAX_PERMITS;
            network = new NetworkResources(
                    settings.get(Settings.THREADING), "tactus-server", channels, WORKERS + transfers);
            if (isInCluster) {
                network.loop.neverBatch();
            }
            return new AeronServerPlatform(network, sockets, settings);
        } catch (RuntimeException | Error e) {
            sockets.close();
            if (network != null) {
                CloseHelper.quietClose(network::leave);
            }
            throw e;
        }
    }

    @Override
    public void sleep(long timeNs) {
        LockSupport.parkNanos(timeNs);
    }

    @Override
    public int port() {
        return sockets.port();
    }

    @Override
    public Executor simulation() {
        return simulation;
    }

    @Override
    public Executor admissionWork() {
        return admissionWork;
    }

    @Override
    public Optional<byte[]> defaultKey(String gameId, byte[] fresh) {
        return KeyDirectory.of(gameId).serverKey(fresh);
    }

    @Override
    public PlainSocket socket() {
        return sockets;
    }

    @Override
    public void usePaths(ServerPaths value) {
        paths = value;
    }

    @Override
    public void start(Agent agent, Acceptor acceptor) {
        byte[] secret = new byte[SECRET_BYTES];
        randomBytes(secret);
        ServerGate started = new ServerGate(
                network.driver(), new AddressCookies(secret), random::nextLong, counters(), acceptor, this::nowNs);
        gate = started;
        if (paths != null) {
            started.use(paths, sockets.bound());
        }
        run(
                agent,
                new ServerWork(started, dialling, paths),
                task -> sockets.start(network.loop, task, started, network.slowWork, discovery));
    }

    @Override
    public Optional<String> acceptProblem() {
        ServerGate current = gate;
        return current == null ? Optional.of("The server is starting.") : current.problem(nowNs());
    }

    @Override
    public void expectChannels(int count) {
        ServerGate current = gate;
        if (current != null) {
            current.expect(count);
        }
    }

    @Override
    void onStopped() {
        try (admissionWork) {
            discovery.close();
            sockets.close();
            simulation.close();
        }
    }
}
