package dev.tactus.hosting;

import dev.tactus.Tactus;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.monitor.CountingListener;
import dev.tactus.internal.monitor.HealthCheck;
import dev.tactus.internal.monitor.MetricsExporter;
import dev.tactus.internal.monitor.MonitoringServer;
import dev.tactus.internal.monitor.ServerEventCounts;
import dev.tactus.internal.monitor.ServerFigures;
import dev.tactus.internal.monitor.TickHistograms;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Watches one server, and can serve {@code /health} and {@code /metrics} over HTTP. The metrics need the dependency
 * {@code dev.tactus:tactus-metrics}, which brings Prometheus.
 *
 * <pre>{@code
 * try (ServerMonitor monitor = ServerMonitor.listen("127.0.0.1", 9400);
 *         Server<World> server = monitor.host(GAME, options)) {
 *     ...
 * }
 * }</pre>
 *
 * <p>Any thread may call it. Its own threads do not keep the JVM alive.
 */
public final class ServerMonitor implements AutoCloseable {
    private record Reading(Health.Level level, List<String> problems) implements Health {}

    private static final long REQUEST_MS = 10_000;
    private static final HealthCheck.Result STARTING =
            new HealthCheck.Result(HealthCheck.Status.FAILING, List.of("The server is starting."));

    private final ServerEventCounts eventCounts = new ServerEventCounts();
    private final Optional<MonitoringServer> http;
    private volatile @Nullable HealthCheck check;

    private ServerMonitor(Optional<InetSocketAddress> address) {
        http = address.map(at -> new MonitoringServer(at.getHostString(), at.getPort(), this::checkNow, REQUEST_MS));
    }

    /** A monitor without HTTP or threads, for a host that asks for {@link #health} itself. */
    public static ServerMonitor create() {
        return new ServerMonitor(Optional.empty());
    }

    /**
     * A monitor that serves HTTP from now on. There is no password and no TLS, so keep it on a private network.
     *
     * @param bind the address to listen on, such as {@code 127.0.0.1}
     * @param port a TCP port, or 0 for a free one
     * @throws UncheckedIOException with a message fit to show, if the port cannot be had
     * @throws IllegalArgumentException if the port is not from 0 to 65,535
     */
    public static ServerMonitor listen(String bind, int port) {
        return new ServerMonitor(Optional.of(InetSocketAddress.createUnresolved(bind, port)));
    }

    /** As {@link #host(Game, ServerOptions, ServerListener)}, without a listener. */
    public <S extends Simulation> Server<S> host(Game<S> game, ServerOptions options) {
        return host(game, options, new ServerListener<>() {});
    }

    /**
     * Starts a server as {@link Tactus#host(Game, ServerOptions, ServerListener)} does, and watches it. The listener and
     * the options' probe get all their calls.
     *
     * @return a server that the caller must close
     * @throws IllegalStateException if this monitor already has a server
     */
    public synchronized <S extends Simulation> Server<S> host(
            Game<S> game, ServerOptions options, ServerListener<S> listener) {
        if (check != null) {
            throw new IllegalStateException("A monitor watches one server, and this one already has its own");
        }
        TickHistograms ticks = new TickHistograms(options.probe(), System::nanoTime);
        Server<S> server = Tactus.host(game, options.withProbe(ticks), new CountingListener<>(eventCounts, listener));
        HealthCheck health = new HealthCheck(server, eventCounts);
        metrics().ifPresent(metrics -> metrics.watch(new ServerFigures(server, health, eventCounts, ticks)));
        check = health;
        return server;
    }

    /**
     * The TCP port.
     *
     * @throws IllegalStateException for a monitor without HTTP
     */
    public int port() {
        return http.orElseThrow(() -> new IllegalStateException("This monitor does not listen"))
                .port();
    }

    /**
     * What {@code /health} would answer now. It tries the file system, so call it about once a second and not on every
     * tick. Without HTTP, ticks that stand still are noticed only from one call to a later one.
     */
    public Health health() {
        HealthCheck.Result result = checkNow();
        return new Reading(Health.Level.valueOf(result.status().name()), result.problems());
    }

    /**
     * Adds a figure of the game's own to {@code /metrics}. It does nothing where no metrics are served.
     *
     * @param name such as {@code mygame_queue_length}
     * @param value is read at each scrape, on one of the monitor's threads
     * @throws IllegalArgumentException if Prometheus does not allow the name, or it has been added before
     */
    public void addGauge(String name, String help, DoubleSupplier value) {
        metrics().ifPresent(metrics -> metrics.add(name, help, false, value));
    }

    /** As {@link #addGauge}, for a count that only rises. Its name is served with {@code _total} at the end. */
    public void addCounter(String name, String help, DoubleSupplier value) {
        metrics().ifPresent(metrics -> metrics.add(name, help, true, value));
    }

    /** Stops serving HTTP. It leaves the server open. */
    @Override
    public void close() {
        http.ifPresent(MonitoringServer::close);
    }

    private Optional<MetricsExporter> metrics() {
        return http.flatMap(MonitoringServer::metrics);
    }

    private HealthCheck.Result checkNow() {
        HealthCheck health = check;
        return health == null ? STARTING : health.check(System.nanoTime());
    }
}
