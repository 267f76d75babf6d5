package dev.tactus.bench.failover;

import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.process.ClusterProcess;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** Three servers in JVMs of their own: a cluster, or three lone ones to compare it with. One thread uses it. */
final class ServerTrio implements AutoCloseable {
    static final int SERVERS = 3;

    private record Running(ClusterProcess.Handle jvm, int port, ProcessHandle process) {}

    /** By address. */
    private final SortedMap<String, Running> servers = new TreeMap<>();

    private final ClusterProcess.Hosting hosting;
    private final List<String> jvmOptions;
    private final BooleanSupplier cancelled;

    ServerTrio(ClusterProcess.Hosting hosting, List<String> jvmOptions, BooleanSupplier cancelled) {
        this.hosting = hosting;
        this.jvmOptions = jvmOptions;
        this.cancelled = cancelled;
        try {
            while (servers.size() < SERVERS) {
                start(0);
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    List<String> addresses() {
        return List.copyOf(servers.keySet());
    }

    ClusterProcess at(String address) {
        return running(address).jvm().remote();
    }

    int port(String address) {
        return running(address).port();
    }

    /** Ends a server as {@code kill -9} does. */
    void kill(String address) {
        running(address).process().destroyForcibly();
    }

    /** Starts a server in the place of one that was killed. */
    void restart(String address) {
        running(address).jvm().close();
        start(port(address));
    }

    /** Closes all at once, so that none waits to move its rooms to the others. */
    @Override
    public void close() {
        servers.values().forEach(server -> server.process().destroy());
        servers.values().forEach(server -> server.jvm().close());
    }

    private Running running(String address) {
        return Objects.requireNonNull(servers.get(address));
    }

    private void start(int port) {
        ClusterProcess.Handle jvm = new ClusterProcess.Handle(jvmOptions, cancelled);
        try {
            int bound = jvm.remote()
                    .host(new ClusterProcess.Hosting(
                            hosting.etcd(),
                            hosting.prefix(),
                            hosting.keyFile(),
                            port,
                            hosting.tickRate(),
                            hosting.players()));
            servers.put(
                    BenchLoopback.name(bound),
                    new Running(jvm, bound, ProcessHandle.of(jvm.remote().pid()).orElseThrow()));
        } catch (RuntimeException e) {
            jvm.close();
            throw e;
        }
    }
}
