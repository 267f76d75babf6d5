package dev.tactus.internal.cluster.agones;

import dev.tactus.config.Settings;
import dev.tactus.hosting.Health;
import dev.tactus.hosting.ServerMonitor;
import dev.tactus.internal.loop.DaemonThreads;
import dev.tactus.match.Server;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The thread that reports a server to Agones once a second. No match ever waits for it. */
public final class AgonesReporter implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(AgonesReporter.class.getName());
    private static final long PERIOD_MS = 1000;
    private static final Duration SHUTDOWN = Duration.ofSeconds(3);

    private final SidecarClient sidecar;
    private final Server<?> server;
    private final ServerMonitor monitor;
    private final GameServerLifecycle lifecycle;
    private final CountDownLatch closing = new CountDownLatch(1);
    private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();
    private boolean wasHealthy = true;
    private boolean wasReported = true;

    private AgonesReporter(SidecarClient sidecar, Settings settings, Server<?> server, ServerMonitor monitor) {
        this.sidecar = sidecar;
        this.server = server;
        this.monitor = monitor;
        lifecycle = new GameServerLifecycle(sidecar, settings, server.fingerprint(), System.nanoTime());
    }

    /** Starts to report a server, which the monitor watches. */
    public static AgonesReporter start(
            SidecarClient sidecar, Settings settings, Server<?> server, ServerMonitor monitor) {
        AgonesReporter reporter = new AgonesReporter(sidecar, settings, server, monitor);
        DaemonThreads.create("tactus-agones", reporter::run).start();
        return reporter;
    }

    /** Whether the server is idle and cannot be offered again. */
    public boolean isFinished() {
        return lifecycle.isFinished();
    }

    /** Has the thread ask Agones to remove the GameServer, as its last call, and waits for that. */
    @Override
    public void close() {
        closing.countDown();
        stopped.join();
    }

    private void run() {
        try {
            do {
                report();
            } while (!closing.await(PERIOD_MS, TimeUnit.MILLISECONDS));
            sidecar.shutdown(SHUTDOWN);
        } catch (IOException | InterruptedException e) {
            LOG.log(Level.WARNING, "Agones was not told that the server has ended. " + e.getMessage());
        } finally {
            stopped.complete(true);
        }
    }

    private void report() {
        Health health = monitor.health();
        boolean healthy = health.level() != Health.Level.FAILING;
        if (wasHealthy && !healthy) {
            LOG.log(Level.WARNING, "Agones gets no health pings now. " + String.join(" ", health.problems()));
        }
        wasHealthy = healthy;
        try {
            lifecycle.update(ServerUsage.of(server), healthy, System.nanoTime());
            wasReported = true;
        } catch (IOException e) {
            if (wasReported) {
                LOG.log(Level.WARNING, "Cannot report to Agones, and will keep trying. " + e.getMessage());
            }
            wasReported = false;
        }
    }
}
