package dev.tactus.cli;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Requests to a server that runs with {@code --metrics} on loopback. */
final class MonitoringClient {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

    private MonitoringClient() {}

    static HttpResponse<String> get(CommandRun server, String path) throws IOException, InterruptedException {
        return send(server, "GET", path);
    }

    static HttpResponse<String> send(CommandRun server, String method, String path, String... accepts)
            throws IOException, InterruptedException {
        URI uri = URI.create("http://127.0.0.1:" + server.event("metrics").get("port") + path);
        HttpRequest.Builder request = HttpRequest.newBuilder(uri).method(method, HttpRequest.BodyPublishers.noBody());
        for (String accept : accepts) {
            request.header("Accept", accept);
        }
        return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
