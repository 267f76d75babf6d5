package dev.tactus.internal.monitor;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.typesafe.config.ConfigUtil;
import dev.tactus.internal.address.HostAndPort;
import dev.tactus.internal.loop.DaemonThreads;
import dev.tactus.internal.text.Phrases;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Serves {@code /health} and {@code /metrics}, and changes nothing. The Prometheus client's own server is not used, since
 * it has a health path that always says yes.
 */
public final class MonitoringServer implements AutoCloseable {
    /** The most requests that wait for a thread. The connection of any further one is closed. */
    private static final int MAX_WAITING = 32;

    private static final int THREADS = 4;
    private static final long INTERVAL_MS = 250;

    private final Optional<MetricsExporter> metrics = ServiceLoader.load(
                    MetricsExporter.class, MetricsExporter.class.getClassLoader())
            .findFirst();
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(2, MonitoringServer::newThread);
    private final ExecutorService workers = new ThreadPoolExecutor(
            THREADS, THREADS, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(MAX_WAITING), MonitoringServer::newThread);
    private final HttpServer http;
    private final Supplier<HealthCheck.Result> health;
    private final long requestMs;

    /**
     * Listens.
     *
     * @param requestMs how long a request may hold a thread, from its first byte to the last of its answer
     * @throws UncheckedIOException with a message for the user
     */
    @SuppressWarnings("FutureReturnValueIgnored") // A check that throws does so again in the next request.
    public MonitoringServer(String bind, int port, Supplier<HealthCheck.Result> health, long requestMs) {
        this.health = health;
        this.requestMs = requestMs;
        try {
            http = HttpServer.create(new InetSocketAddress(bind, port), MAX_WAITING);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Cannot serve metrics on TCP " + new HostAndPort(bind, port) + ": " + e.getMessage() + ".", e);
        }
        timer.setRemoveOnCancelPolicy(true);
        http.setExecutor(request -> workers.execute(() -> runInTime(request)));
        http.createContext("/", this::answer);
        // The JDK's thread is a daemon only if the one that starts it is, and must not keep a JVM alive.
        CompletableFuture.runAsync(http::start, workers).join();
        // Checks regularly, so that a stall is timed from its start even if requests are rare.
        timer.scheduleWithFixedDelay(this::checkHealth, 0, INTERVAL_MS, TimeUnit.MILLISECONDS);
    }

    /** The TCP port. */
    public int port() {
        return http.getAddress().getPort();
    }

    /** What answers {@code /metrics}, if the game ships it. */
    public Optional<MetricsExporter> metrics() {
        return metrics;
    }

    @Override
    public void close() {
        http.stop(0);
        workers.shutdownNow();
        timer.shutdownNow();
    }

    @SuppressWarnings("ReturnValueIgnored") // A check also notes which ticks have moved since the last.
    private void checkHealth() {
        health.get();
    }

    private static Thread newThread(Runnable body) {
        return DaemonThreads.create("tactus-monitor", body);
    }

    /**
     * The JDK's own time limits are system properties, which would bind the game's other HTTP servers too. An interrupt
     * closes the connection on which a thread waits.
     */
    private void runInTime(Runnable request) {
        FutureTask<Boolean> task = new FutureTask<>(request, true);
        Future<?> limit = timer.schedule(() -> task.cancel(true), requestMs, TimeUnit.MILLISECONDS);
        task.run();
        limit.cancel(false);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
                exchange.getResponseHeaders().set("Allow", "GET, HEAD");
                send(exchange, 405, "text/plain", "Use GET.");
            } else if ("/health".equals(path)) {
                answerHealth(exchange);
            } else if (!"/metrics".equals(path)) {
                send(exchange, 404, "text/plain", "There are /metrics and /health.");
            } else if (metrics.isPresent()) {
                metrics.get().handle(exchange);
            } else {
                send(exchange, 404, "text/plain", "Metrics need the dependency dev.tactus:tactus-metrics.");
            }
        }
    }

    private void answerHealth(HttpExchange exchange) throws IOException {
        HealthCheck.Result result = health.get();
        String problems =
                result.problems().stream().map(ConfigUtil::quoteString).collect(Collectors.joining(","));
        String json = "{\"status\":\"" + Phrases.word(result.status()) + "\",\"problems\":[" + problems + "]}";
        send(
                exchange,
                result.status() == HealthCheck.Status.FAILING ? 503 : 200,
                "application/json",
                Phrases.printable(json));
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
