package dev.tactus.bench.process;

import dev.tactus.Tactus;
import dev.tactus.bench.rig.Cpu;
import dev.tactus.bench.rig.Loopback;
import dev.tactus.bench.rig.TickMeter;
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

/** The server's process. */
public final class ServerMain implements ServerSide {
    private final TickMeter ticks = new TickMeter(System::nanoTime);
    private @Nullable Running running;
    private Cpu markedCpu = Cpu.now();
    private long markedSent;
    private long markedReceived;

    private record Running(Hosting hosting, LongSupplier sent, LongSupplier received, Runnable check, Runnable close) {}

    private ServerMain() {}

    /** Serves its parent, and exits when that has gone. */
    public static void main(String[] args) throws IOException {
        ServerMain side = new ServerMain();
        try {
            Calls.serve(ServerSide.class, side);
        } finally {
            side.stop();
        }
    }

    @Override
    public int host(Hosting hosting) {
        int seats = (hosting.players() + hosting.rooms() - 1) / hosting.rooms() + hosting.spareSeats();
        Settings settings = Loopback.server(hosting.tickRate(), seats, hosting.seed())
                // The load has one address, and one address may open half of the rooms.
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
    public int hostFloor(Floor floor) {
        try {
            FloorServer server = new FloorServer(floor, ticks);
            running = new Running(floor.hosting(), server::sent, server::received, server::check, server::close);
            return server.port();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void mark() {
        Running server = Objects.requireNonNull(running);
        markedCpu = Cpu.now();
        markedSent = server.sent().getAsLong();
        markedReceived = server.received().getAsLong();
        ticks.mark();
    }

    @Override
    public Served served() {
        Running server = Objects.requireNonNull(running);
        server.check().run();
        Cpu cpu = Cpu.now().since(markedCpu);
        double seconds = cpu.wallNs() / 1e9;
        double sent = (server.sent().getAsLong() - markedSent) / seconds;
        double received = (server.received().getAsLong() - markedReceived) / seconds;
        return new Served(
                cpu, ticks.read(server.hosting().rooms(), server.hosting().tickRate()), sent, received);
    }

    @Override
    public Footprint footprint() {
        return Footprint.measure();
    }

    @Override
    public void stop() {
        Running server = running;
        running = null;
        if (server != null) {
            server.close().run();
        }
        // The meter holds the rooms, and through them the whole server.
        ticks.mark();
    }
}
