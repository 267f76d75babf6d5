package dev.tactus.cli.serve.monitor;

import com.google.gson.Gson;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tactus.cli.match.Host;
import dev.tactus.cli.output.Line;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.Text;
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
public final class Monitor implements AutoCloseable {
    private static final int MAX_CONNECTIONS = 32;
    private static final int THREADS = 4;
    private static final long LOOK_MS = 250;

    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final PrometheusScrapeHandler metrics = new PrometheusScrapeHandler(registry);
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(THREADS, task -> {
        Thread thread = new Thread(task, "tactus-monitor");
        thread.setDaemon(true);
        return thread;
    });
    private final HttpServer http;
    private final String bind;
    private volatile @Nullable Health health;

    private record Answer(String status, List<String> problems) {}

    /**
     * Listens. Until {@link #watch} it reports a server that is starting.
     *
     * @throws UncheckedIOException with a message for the user
     */
    public Monitor(String bind, int port) {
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
                    "Cannot serve metrics on TCP " + Text.address(bind, port) + ": " + e.getMessage() + ".", e);
        }
        JvmMetrics.builder().register(registry);
        http.setExecutor(threads);
        http.createContext("/", this::answer);
        http.start();
    }

    /** Reports on this server from now on, and says where. */
    @SuppressWarnings("FutureReturnValueIgnored") // A look that throws does so again in the next request.
    public void watch(Host host, Output output) {
        Health judge = new Health(host.server(), host.incidents());
        registry.register(new Metrics(host, judge, output));
        // A stall is timed from its start, however rarely anybody asks.
        threads.scheduleWithFixedDelay(() -> judge.look(System.nanoTime()), 0, LOOK_MS, TimeUnit.MILLISECONDS);
        health = judge;
        int port = http.getAddress().getPort();
        String url = "http://" + Text.address(bind, port);
        output.event(
                Line.of("metrics").with("port", port).with("bind", bind),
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
        Health judge = health;
        Health.Verdict verdict = judge == null
                ? new Health.Verdict(Health.Status.FAILING, List.of("The server is starting."))
                : judge.look(System.nanoTime());
        String json = new Gson().toJson(new Answer(Text.word(verdict.status()), verdict.problems()));
        send(exchange, verdict.status() == Health.Status.FAILING ? 503 : 200, "application/json", Text.printable(json));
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
