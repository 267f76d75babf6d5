package dev.tactus.bench.process;

import java.util.List;
import java.util.function.BooleanSupplier;
import org.HdrHistogram.Histogram;

/** A server in another JVM, which may be one of a cluster. */
public interface ClusterProcess {
    /**
     * How to host.
     *
     * @param etcd the endpoints, or none for a lone server
     * @param port 0 for any
     */
    record Hosting(List<String> etcd, String prefix, String keyFile, int port, int tickRate, int players) {}

    /**
     * The time since {@link #mark}.
     *
     * @param cpuPercent of one core, without the compiler's share
     * @param latenessNs from each tick's scheduled close to its first send
     */
    record Usage(double cpuPercent, Histogram latenessNs) {}

    /** Starts the server, and returns its port. */
    int host(Hosting hosting);

    long pid();

    void openRoom(String name);

    void mark();

    Usage usage();

    /** A running JVM with this interface. One thread uses it. */
    final class Handle implements AutoCloseable {
        private final ChildJvm<ClusterProcess> jvm;

        public Handle(List<String> jvmOptions, BooleanSupplier cancelled) {
            jvm = new ChildJvm<>(
                    "a server", ClusterProcess.class, ClusterProcessMain.class, List.of(), jvmOptions, cancelled);
        }

        public ClusterProcess remote() {
            return jvm.remote();
        }

        @Override
        public void close() {
            jvm.close();
        }
    }
}
