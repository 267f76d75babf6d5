package dev.tactus.internal.cluster.agones;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Agones' SDK server and allocator, as far as Tactus uses them, on a loopback port. */
final class StandInSidecar implements AutoCloseable {
    final List<String> calls = new CopyOnWriteArrayList<>();
    final Map<String, String> annotations = new ConcurrentHashMap<>();
    volatile String state = "Scheduled";
    volatile String address = "127.0.0.1";
    volatile List<Map<String, Object>> ports = List.of(Map.of("name", "default", "port", 7042));
    volatile boolean hasCounter = true;
    volatile long count;
    volatile long capacity = 10;

    /** Whether a change of state is accepted and then forgotten, as by a sidecar that restarts. */
    volatile boolean forgets;

    /** What each call gets in place of its answer, unless it is empty. */
    volatile String garbage = "";

    /** Runs between the arrival of a change to the Counter and its effect. */
    volatile Runnable beforePatch = () -> {};

    private final int port;
    private HttpServer http;
    private int allocations;

    StandInSidecar() throws IOException {
        // Otherwise Nagle's algorithm holds each answer's body back for 40 ms.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        listen(0);
        port = http.getAddress().getPort();
    }

    Map<String, String> environment() {
        return Map.of("AGONES_SDK_HTTP_PORT", Integer.toString(port));
    }

    SidecarClient client() {
        return new SidecarClient(port);
    }

    /** What a GameServerAllocation does. */
    synchronized void allocate(int rooms) {
        state = "Allocated";
        annotations.put("agones.dev/last-allocated", "time " + ++allocations);
        count += rooms;
    }

    long calls(String call) {
        return calls.stream().filter(call::equals).count();
    }

    /** Listens again after {@link #close}. */
    void restart() throws IOException {
        listen(port);
    }

    @Override
    public void close() {
        http.stop(0);
    }

    private void listen(int at) throws IOException {
        http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), at), 0);
        http.createContext("/", this::handle);
        http.start();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String call = exchange.getRequestMethod() + " " + exchange.getRequestURI();
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            int status = 200;
            String answer;
            try {
                answer = garbage.isEmpty() ? new Gson().toJson(answer(call, body)) : garbage;
            } catch (IllegalStateException e) {
                status = 500;
                answer = new Gson().toJson(Map.of("code", 2, "message", e.getMessage()));
            }
            calls.add(call);
            byte[] bytes = answer.getBytes(UTF_8);
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    private synchronized Map<String, ?> answer(String call, String body) {
        JsonObject fields = call.startsWith("GET")
                ? new JsonObject()
                : JsonParser.parseString(body).getAsJsonObject();
        switch (call) {
            case "GET /gameserver" -> {
                return gameServer();
            }
            case "GET /v1beta1/counters/rooms" -> {
                return counter();
            }
            case "PATCH /v1beta1/counters/rooms" -> {
                patch(fields);
                return counter();
            }
            case "PUT /metadata/annotation" ->
                annotations.put(
                        "agones.dev/sdk-" + fields.get("key").getAsString(),
                        fields.get("value").getAsString());
            case "POST /ready" -> state = forgets ? state : "Ready";
            case "POST /allocate" -> allocate(0);
            case "POST /shutdown" -> state = "Shutdown";
            case "POST /health" -> {}
            default -> throw new IllegalStateException("Not Found");
        }
        return Map.of();
    }

    private Map<String, ?> gameServer() {
        Map<String, Object> status = new HashMap<>(Map.of("state", state, "address", address, "ports", ports));
        status.put("counters", hasCounter ? Map.of("rooms", counter()) : Map.of());
        return Map.of("object_meta", Map.of("name", "tactus-abc", "annotations", annotations), "status", status);
    }

    private Map<String, String> counter() {
        if (!hasCounter) {
            throw new IllegalStateException("counter not found: rooms");
        }
        return Map.of("count", Long.toString(count), "capacity", Long.toString(capacity));
    }

    private void patch(JsonObject fields) {
        beforePatch.run();
        long newCapacity = number(fields, "capacity", capacity);
        long newCount = number(fields, "count", count) + number(fields, "countDiff", 0);
        if (newCount < 0 || newCount > newCapacity) {
            throw new IllegalStateException("out of range");
        }
        capacity = newCapacity;
        count = newCount;
    }

    private static long number(JsonObject fields, String name, long otherwise) {
        return fields.has(name) ? fields.get(name).getAsLong() : otherwise;
    }
}
