package dev.tactus.cluster;

import dev.tactus.config.Settings;
import dev.tactus.hosting.ServerMonitor;
import dev.tactus.internal.address.HostAndPort;
import dev.tactus.internal.cluster.agones.AgonesReporter;
import dev.tactus.internal.cluster.agones.PodSettings;
import dev.tactus.internal.cluster.agones.SidecarClient;
import dev.tactus.match.Server;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a server as an Agones GameServer: it reports readiness, health, allocation, the room count and the shutdown.
 * Without {@code AGONES_SDK_HTTP_PORT} in the environment it does nothing, so one program runs with and without Agones.
 * Any thread may call it.
 */
public final class Agones implements AutoCloseable {
    private record Pod(SidecarClient sidecar, HostAndPort address) {}

    private static final Duration SIDECAR_START = Duration.ofSeconds(60);

    private final Optional<Pod> pod;
    private final Settings settings;
    private volatile @Nullable AgonesReporter reporter;

    private Agones(Optional<Pod> pod, Settings given) {
        this.pod = pod;
        settings = pod.map(at -> PodSettings.complete(given, at.address())).orElse(given);
    }

    /**
     * Asks Agones for the server's address, and waits up to a minute for a sidecar that starts late.
     *
     * @throws UncheckedIOException with a message fit to show, if no address has come by then
     * @throws IllegalArgumentException if {@code AGONES_SDK_HTTP_PORT} is not a port
     */
    public static Agones connect(Settings settings) {
        return connect(settings, System.getenv(), () -> false);
    }

    /** As {@link #connect(Settings)}, with these environment variables. It gives up early once cancelled. */
    public static Agones connect(Settings settings, Map<String, String> environment, BooleanSupplier cancelled) {
        return new Agones(
                SidecarClient.of(environment)
                        .map(sidecar -> new Pod(sidecar, sidecar.awaitAddress(SIDECAR_START, cancelled))),
                settings);
    }

    /** The settings to start the server with: those given, with {@code bind}, {@code port} and {@code cluster.address} completed. */
    public Settings settings() {
        return settings;
    }

    /** Where Agones sends clients, as {@code host:port}. It is empty without Agones. */
    public Optional<String> address() {
        return pod.map(at -> at.address().toString());
    }

    /**
     * Offers the server for allocation, and reports on it from a thread of its own until {@link #close}.
     *
     * @param monitor the one that started the server
     * @throws IllegalStateException if a server is being reported already
     */
    public synchronized void report(Server<?> server, ServerMonitor monitor) {
        if (reporter != null) {
            throw new IllegalStateException("A GameServer is one server, and this one already has its own");
        }
        pod.ifPresent(at -> reporter = AgonesReporter.start(at.sidecar(), settings, server, monitor));
    }

    /**
     * Whether the host should close the server and end. That is so once it is idle, if it is drained, or if it is alone
     * and its main room has been played in. The Fleet then starts one with a new world.
     */
    public boolean isFinished() {
        AgonesReporter current = reporter;
        return current != null && current.isFinished();
    }

    /**
     * Asks Agones to remove the GameServer, if a server was reported. Close the server first, so that its rooms are moved
     * or saved. If the sidecar is away, this tries for a few seconds and then logs a warning.
     */
    @Override
    public void close() {
        AgonesReporter current = reporter;
        if (current != null) {
            current.close();
        }
    }
}
