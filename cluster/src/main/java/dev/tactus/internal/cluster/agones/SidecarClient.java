package dev.tactus.internal.cluster.agones;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.tactus.internal.address.HostAndPort;
import dev.tactus.internal.cluster.agones.GameServerView.CounterValue;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The calls of Agones' SDK server, which is always on loopback. Each blocks for two seconds at most. Thread-safe. */
public final class SidecarClient {
    private static final String PORT_VARIABLE = "AGONES_SDK_HTTP_PORT";
    private static final String COUNTERS = "/v1beta1/counters/";
    private static final long TIMEOUT_S = 2;
    private static final long RETRY_NS = 200_000_000;
    private static final int MAX_QUOTED = 200;

    private final Gson gson = new Gson();

    // The sidecar's gateway does not speak HTTP/2, and a proxy of the JVM's could not reach it.
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(Duration.ofSeconds(TIMEOUT_S))
            .build();

    private final String origin;

    private interface Attempt<T> {
        T run() throws IOException;
    }

    SidecarClient(int port) {
        origin = "http://localhost:" + port;
    }

    /** A client for the sidecar that these environment variables name, if they name one. */
    public static Optional<SidecarClient> of(Map<String, String> environment) {
        String text = environment.getOrDefault(PORT_VARIABLE, "").strip();
        if (text.isEmpty()) {
            return Optional.empty();
        }
        int port = text.matches("[0-9]{1,5}") ? Integer.parseInt(text) : 0;
        if (port < 1 || port > 65_535) {
            throw new IllegalArgumentException(
                    PORT_VARIABLE + " is \"" + text + "\", but it must be a port from 1 to 65535.");
        }
        return Optional.of(new SidecarClient(port));
    }

    /**
     * Waits for the sidecar to start, and for the address and port that Agones assigns.
     *
     * @throws UncheckedIOException with a message fit to show, if the time runs out or the wait is cancelled
     */
    public HostAndPort awaitAddress(Duration limit, BooleanSupplier cancelled) {
        try {
            return retry(
                    limit,
                    cancelled,
                    () -> gameServer()
                            .address()
                            .orElseThrow(() -> new IOException("The GameServer has no address or no port.")));
        } catch (IOException e) {
            throw new UncheckedIOException(
                    PORT_VARIABLE + " is set, but Agones has not told this server its address. " + e.getMessage(), e);
        }
    }

    GameServerView gameServer() throws IOException {
        return get("/gameserver", GameServerView.class);
    }

    void health() throws IOException {
        post("/health");
    }

    void ready() throws IOException {
        post("/ready");
    }

    void allocate() throws IOException {
        post("/allocate");
    }

    /** No later call would make up for this one, so it tries until the limit. */
    void shutdown(Duration limit) throws IOException {
        retry(limit, () -> false, () -> post("/shutdown"));
    }

    /** Agones puts {@code agones.dev/sdk-} before the key. */
    void annotate(String key, String value) throws IOException {
        send("PUT", "/metadata/annotation", Map.of("key", key, "value", value));
    }

    /** Unlike {@link #gameServer}, this includes the changes that the sidecar has yet to write to Kubernetes. */
    CounterValue counter(String name) throws IOException {
        return get(COUNTERS + name, CounterValue.class);
    }

    void addToCounter(String name, long amount) throws IOException {
        send("PATCH", COUNTERS + name, Map.of("countDiff", Long.toString(amount)));
    }

    void setCounter(String name, long count, long capacity) throws IOException {
        send("PATCH", COUNTERS + name, Map.of("count", Long.toString(count), "capacity", Long.toString(capacity)));
    }

    private String post(String path) throws IOException {
        return send("POST", path, Map.of());
    }

    private <T> T get(String path, Class<T> type) throws IOException {
        String body = exchange(request(path).GET().build());
        try {
            return Optional.ofNullable(gson.fromJson(body, type)).orElseThrow(() -> new JsonParseException("Empty"));
        } catch (JsonParseException e) {
            throw new IOException(origin + path + " does not answer as Agones would: " + quote(body), e);
        }
    }

    private String send(String method, String path, Map<String, String> fields) throws IOException {
        return exchange(request(path)
                .header("Content-Type", "application/json")
                .method(method, BodyPublishers.ofString(gson.toJson(fields)))
                .build());
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(origin + path));
    }

    /** A request's own timeout would end with the headers, and not cover the body. */
    private String exchange(HttpRequest request) throws IOException {
        CompletableFuture<HttpResponse<String>> answer = http.sendAsync(request, BodyHandlers.ofString());
        try {
            HttpResponse<String> response = answer.get(TIMEOUT_S, TimeUnit.SECONDS);
            if (response.statusCode() != 200) {
                throw new IOException(
                        request.uri() + " answers " + response.statusCode() + ": " + quote(response.body()));
            }
            return response.body();
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("The sidecar at " + origin + " does not answer.", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The wait for the sidecar was interrupted.");
        } finally {
            answer.cancel(true);
        }
    }

    private static <T> T retry(Duration limit, BooleanSupplier cancelled, Attempt<T> attempt) throws IOException {
        long startNs = System.nanoTime();
        while (true) {
            try {
                return attempt.run();
            } catch (IOException e) {
                if (System.nanoTime() - startNs >= limit.toNanos()
                        || cancelled.getAsBoolean()
                        || Thread.currentThread().isInterrupted()) {
                    throw e;
                }
                LockSupport.parkNanos(RETRY_NS);
            }
        }
    }

    private static String quote(String body) {
        return '"' + body.substring(0, Math.min(body.length(), MAX_QUOTED)).strip() + '"';
    }
}
