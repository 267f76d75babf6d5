package dev.tactus.bench.process;

import dev.tactus.Tactus;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.CpuUsage;
import dev.tactus.bench.harness.TickMeter;
import dev.tactus.config.Settings;
import dev.tactus.match.Counter;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The main class of the server's JVM. */
public final class ServerProcessMain implements ServerProcess {
    private final TickMeter ticks = new TickMeter(System::nanoTime);
    private @Nullable Running running;
    private CpuUsage markedCpu = CpuUsage.now();
    private long markedSent;
    private long markedReceived;

    private record Running(
            HostingPlan hosting, LongSupplier sent, LongSupplier received, Runnable check, Runnable close) {}

    private ServerProcessMain() {}

    /** Answers the parent process's calls, and exits when the parent does. */
    public static void main(String[] args) throws IOException {
        ServerProcessMain process = new ServerProcessMain();
        try {
            ChildJvmProtocol.serve(ServerProcess.class, process);
        } finally {
            process.stop();
        }
    }

    @Override
    public int host(HostingPlan hosting) {
        int seats = (hosting.players() + hosting.rooms() - 1) / hosting.rooms() + hosting.spareSeats();
        Settings settings = BenchLoopback.server(hosting.tickRate(), seats, hosting.seed())
                // All clients share one address, and the server lets one address open only half of max-rooms.
                .with(
                        Settings.MAX_ROOMS,
                        Math.min(1024, Math.max(2 * hosting.rooms(), Settings.MAX_ROOMS.defaultValue())))
                .with(Settings.ROOM_ON_DEMAND, true)
                .with(Settings.REPORT_DIRECTORY, Optional.empty());
        Server<?> server =
                Tactus.host(hosting.game(), ServerOptions.of(settings).withProbe(ticks));
        running = new Running(hosting, () -> server.count(Counter.PACKETS_SENT), () -> 0, server::poll, server::close);
        return server.port();
    }

    @Override
    public int hostBareUdp(BareUdp bareUdp) {
        try {
            BareUdpServer server = new BareUdpServer(bareUdp, ticks);
            running = new Running(bareUdp.hosting(), server::sent, server::received, server::check, server::close);
            return server.port();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void mark() {
        Running server = Objects.requireNonNull(running);
        markedCpu = CpuUsage.now();
        markedSent = server.sent().getAsLong();
        markedReceived = server.received().getAsLong();
        ticks.mark();
    }

    @Override
    public ServerMeasurement served() {
        Running server = Objects.requireNonNull(running);
        server.check().run();
        CpuUsage cpu = CpuUsage.now().since(markedCpu);
        double seconds = cpu.wallNs() / 1e9;
        double sent = (server.sent().getAsLong() - markedSent) / seconds;
        double received = (server.received().getAsLong() - markedReceived) / seconds;
        return new ServerMeasurement(
                cpu, ticks.read(server.hosting().rooms(), server.hosting().tickRate()), sent, received);
    }

    @Override
    public JvmFootprint footprint() {
        return JvmFootprint.measure();
    }

    @Override
    public void stop() {
        Running server = running;
        running = null;
        if (server != null) {
            server.close().run();
        }
        // Clears the TickMeter, whose references to the rooms would keep the whole server in memory.
        ticks.mark();
    }
}
