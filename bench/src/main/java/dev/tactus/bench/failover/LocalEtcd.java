package dev.tactus.bench.failover;

import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.TrialFailure;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.agrona.CloseHelper;

/** etcd nodes on loopback, as child processes with their data in a given directory. One thread uses it. */
public final class LocalEtcd implements AutoCloseable {
    private static final Pattern RECEIVED = Pattern.compile("(?m)^grpc_server_msg_received_total\\{.*} (\\S+)$");

    private final Map<Integer, Process> running = new ConcurrentHashMap<>();
    private final Thread onExit = new Thread(this::killAll);
    private final List<String> peers = new ArrayList<>();
    private final List<String> endpoints = new ArrayList<>();
    private final Path directory;
    private final List<String> options;

    /**
     * Starts the nodes, and does not wait for them.
     *
     * @param scheme {@code http}, or {@code https} with options that name the certificates
     */
    public LocalEtcd(Path directory, int nodes, String scheme, List<String> options) {
        this.directory = directory;
        this.options = options;
        List<Integer> ports = freePorts(2 * nodes);
        for (int node = 0; node < nodes; node++) {
            peers.add("http://" + BenchLoopback.name(ports.get(2 * node)));
            endpoints.add(scheme + "://" + BenchLoopback.name(ports.get(2 * node + 1)));
        }
        Runtime.getRuntime().addShutdownHook(onExit);
        IntStream.range(0, nodes).forEach(this::start);
    }

    /** Whether the {@code PATH} has etcd. */
    public static boolean isInstalled() {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .anyMatch(folder -> new File(folder, "etcd").canExecute() || new File(folder, "etcd.exe").exists());
    }

    public List<String> endpoints() {
        return endpoints;
    }

    /** Starts a node, with the data that it had. */
    public void start(int node) {
        List<String> command = new ArrayList<>(List.of(
                "etcd",
                "--name=n" + node,
                "--data-dir=" + directory.resolve("etcd-" + node),
                "--listen-peer-urls=" + peers.get(node),
                "--initial-advertise-peer-urls=" + peers.get(node),
                "--listen-client-urls=" + endpoints.get(node),
                "--advertise-client-urls=" + endpoints.get(node),
                "--initial-cluster="
                        + IntStream.range(0, peers.size())
                                .mapToObj(peer -> "n" + peer + "=" + peers.get(peer))
                                .collect(Collectors.joining(",")),
                "--heartbeat-interval=30",
                "--election-timeout=300"));
        command.addAll(options);
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("etcd-" + node + ".log").toFile());
        // etcd takes its options from these too, and they could point it at a real cluster.
        builder.environment().keySet().removeIf(name -> name.startsWith("ETCD_") && !name.endsWith("_ARCH"));
        try {
            running.put(node, builder.start());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot start etcd: " + e.getMessage(), e);
        }
    }

    public void kill(int node) {
        Process process = running.remove(node);
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    /** The messages that all nodes have had from clients, by their own count. */
    public long requests() {
        double sum = 0;
        for (String endpoint : endpoints) {
            try {
                URLConnection metrics =
                        URI.create(endpoint + "/metrics").toURL().openConnection(java.net.Proxy.NO_PROXY);
                metrics.setReadTimeout(5000);
                try (InputStream in = metrics.getInputStream()) {
                    sum += RECEIVED.matcher(new String(in.readAllBytes(), StandardCharsets.UTF_8))
                            .results()
                            .mapToDouble(line -> Double.parseDouble(line.group(1)))
                            .sum();
                }
            } catch (IOException e) {
                throw new TrialFailure("cannot read etcd's metrics: " + e.getMessage(), e);
            }
        }
        return Math.round(sum);
    }

    @Override
    public void close() {
        killAll();
        Runtime.getRuntime().removeShutdownHook(onExit);
    }

    private void killAll() {
        List.copyOf(running.keySet()).forEach(this::kill);
    }

    private static List<Integer> freePorts(int count) {
        List<ServerSocket> sockets = new ArrayList<>();
        try {
            while (sockets.size() < count) {
                sockets.add(new ServerSocket(0, 1, BenchLoopback.address(0).getAddress()));
            }
            return sockets.stream().map(ServerSocket::getLocalPort).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            CloseHelper.quietCloseAll(sockets);
        }
    }
}
