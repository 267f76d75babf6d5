package dev.tactus.cli.serve.monitor;

import com.google.gson.Gson;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tactus.cli.match.ReportingServer;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import io.prometheus.metrics.exporter.common.PrometheusScrapeHandler;
import io.prometheus.metrics.instrumentation.jvm.JvmMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Serves {@code /metrics} and {@code /health}, and changes nothing. The Prometheus client's own server is not used, since
 * it has a health path that always says yes.
 */
public final class MonitoringServer implements AutoCloseable {
    private static final int MAX_CONNECTIONS = 32;
    private static final int THREADS = 4;
    private static final long INTERVAL_MS = 250;

    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final PrometheusScrapeHandler metrics = new PrometheusScrapeHandler(registry);
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(THREADS, task -> {
        Thread thread = new Thread(task, "tactus-monitor");
        thread.setDaemon(true);
        return thread;
    });
    private final HttpServer http;
    private final String bind;
    private volatile @Nullable HealthCheck health;

    private record Answer(String status, List<String> problems) {}

    /**
     * Listens. Until {@link #watch} it reports a server that is starting.
     *
     * @throws UncheckedIOException with a message for the user
     */
    public MonitoringServer(String bind, int port) {
        this.bind = bind;
        // The JDK's server takes its limits only from these, and has none by default.
        Map.of(
                        "jdk.httpserver.maxConnections", String.valueOf(MAX_CONNECTIONS),
                        "sun.net.httpserver.maxReqTime", "5",
                        "sun.net.httpserver.maxRspTime", "10")
                .forEach(System.getProperties()::putIfAbsent);
        try {
            http = HttpServer.create(new InetSocketAddress(bind, port), MAX_CONNECTIONS);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Cannot serve metrics on TCP " + Formats.address(bind, port) + ": " + e.getMessage() + ".", e);
        }
        JvmMetrics.builder().register(registry);
        http.setExecutor(threads);
        http.createContext("/", this::answer);
        http.start();
    }

    /** Reports on this server from now on, and says where. */
    @SuppressWarnings("FutureReturnValueIgnored") // A check that throws does so again in the next request.
    public void watch(ReportingServer host, Output output) {
        HealthCheck healthCheck = new HealthCheck(host.server(), host.eventCounts());
        registry.register(new MetricsCollector(host, healthCheck, output));
        // Checks regularly, so that a stall is timed from its start even if requests are rare.
        threads.scheduleWithFixedDelay(
                () -> healthCheck.check(System.nanoTime()), 0, INTERVAL_MS, TimeUnit.MILLISECONDS);
        health = healthCheck;
        int port = http.getAddress().getPort();
        String url = "http://" + Formats.address(bind, port);
        output.event(
                JsonEvent.of("metrics").with("port", port).with("bind", bind),
                "Metrics are at " + url + "/metrics, and health at " + url + "/health.");
    }

    @Override
    public void close() {
        http.stop(0);
        threads.shutdownNow();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
                exchange.getResponseHeaders().set("Allow", "GET, HEAD");
                send(exchange, 405, "text/plain", "Use GET.");
            } else if ("/metrics".equals(path)) {
                metrics.handleRequest(new ScrapeExchange(exchange));
            } else if ("/health".equals(path)) {
                answerHealth(exchange);
            } else {
                send(exchange, 404, "text/plain", "There are /metrics and /health.");
            }
        }
    }

    private void answerHealth(HttpExchange exchange) throws IOException {
        HealthCheck healthCheck = health;
        HealthCheck.Result result = healthCheck == null
                ? new HealthCheck.Result(HealthCheck.Status.FAILING, List.of("The server is starting."))
                : healthCheck.check(System.nanoTime());
        String json = new Gson().toJson(new Answer(Formats.word(result.status()), result.problems()));
        send(
                exchange,
                result.status() == HealthCheck.Status.FAILING ? 503 : 200,
                "application/json",
                Formats.printable(json));
    }

    private static void send(HttpExchange exchange, int status, String type, String line) throws IOException {
        byte[] body = (line + "\n").getBytes(StandardCharsets.UTF_8);
        boolean hasBody = !exchange.getRequestMethod().equals("HEAD");
        exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
        exchange.sendResponseHeaders(status, hasBody ? body.length : -1);
        if (hasBody) {
            exchange.getResponseBody().write(body);
        }
    }
}
