package dev.tactus.bench.process;

import dev.tactus.Tactus;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.CpuUsage;
import dev.tactus.bench.harness.TickMeter;
import dev.tactus.bench.load.ChecksumGame;
import dev.tactus.config.Settings;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/** The main class of a {@link ClusterProcess}. */
public final class ClusterProcessMain implements ClusterProcess {
    private final TickMeter ticks = new TickMeter(System::nanoTime);
    private @Nullable Server<?> server;
    private CpuUsage marked = CpuUsage.now();

    private ClusterProcessMain() {}

    public static void main(String[] args) throws IOException {
        ClusterProcessMain process = new ClusterProcessMain();
        try {
            ChildJvmProtocol.serve(ClusterProcess.class, process);
        } finally {
            CloseHelper.close(process.server);
        }
    }

    @Override
    public int host(Hosting hosting) {
        Settings settings = BenchLoopback.server(hosting.tickRate(), hosting.players(), 1)
                .with(Settings.PORT, hosting.port())
                .with(Settings.SERVER_KEY_FILE, Optional.of(Path.of(hosting.keyFile())))
                .with(Settings.CLUSTER_ETCD, hosting.etcd())
                .with(Settings.CLUSTER_ETCD_PREFIX, hosting.prefix())
                .with(Settings.REPORT_DIRECTORY, Optional.empty());
        server = Tactus.host(new ChecksumGame(), ServerOptions.of(settings).withProbe(ticks));
        return server.port();
    }

    @Override
    public long pid() {
        return ProcessHandle.current().pid();
    }

    @Override
    public void openRoom(String name) {
        Objects.requireNonNull(server)
                .openRoom(name, new byte[0])
                .toCompletableFuture()
                .join();
    }

    @Override
    public void mark() {
        marked = CpuUsage.now();
        ticks.mark();
    }

    @Override
    public Usage usage() {
        CpuUsage cpu = CpuUsage.now().since(marked);
        return new Usage(100.0 * cpu.workNs() / cpu.wallNs(), ticks.read(0, 1).latenessNs());
    }
}
