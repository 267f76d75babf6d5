package dev.tactus.bench.latency;

import dev.tactus.bench.latency.Contender.Address;
import dev.tactus.bench.latency.Contender.Venue;
import dev.tactus.bench.relay.Detour;
import dev.tactus.bench.rig.Cpu;
import dev.tactus.bench.rig.Crew;
import dev.tactus.bench.rig.Problems;
import dev.tactus.bench.rig.TickLog;
import dev.tactus.bench.rig.Window;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.HdrHistogram.Histogram;

/** Runs one contender once: connect, warm up, measure, and wait for the last inputs. */
final class Trial {
    private static final Duration JOIN_LIMIT = Duration.ofSeconds(30);
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(5);

    private final Contender contender;
    private final LatencyBench.Options options;
    private final Duration warmUp;
    private final Stamps stamps;
    private final TickLog ticks;
    private final AtomicInteger ready = new AtomicInteger();
    private final AtomicInteger settled = new AtomicInteger();
    private long startNs;
    private volatile boolean started;

    record Result(Stamps.Result inputs, double cpuPercent, double remoteCpuPercent, String problem) {
        static Result failed(String problem) {
            return new Result(new Stamps.Result(new Histogram(3), new Histogram(3), ""), 0, 0, problem);
        }
    }

    Trial(Contender contender, LatencyBench.Options options, Duration warmUp) {
        this.contender = contender;
        this.options = options;
        this.warmUp = warmUp;
        stamps = new Stamps(Schedule.of(options, warmUp.toNanos()), System::nanoTime);
        ticks = new TickLog(options.tickRate(), longest(), System::nanoTime);
    }

    Contender contender() {
        return contender;
    }

    LatencyBench.Options options() {
        return options;
    }

    Duration warmUp() {
        return warmUp;
    }

    Stamps stamps() {
        return stamps;
    }

    TickLog ticks() {
        return ticks;
    }

    /** How long its server may have to run. */
    Duration longest() {
        return JOIN_LIMIT.plus(warmUp).plus(options.duration()).plus(DRAIN_LIMIT);
    }

    Result run(LatencyBench.Field field, BooleanSupplier cancelled) throws IOException {
        try (ServerEnd server = field.server().isPresent()
                        ? new RemoteEnd(field.server().get(), this)
                        : new LocalEnd(Venue.LOOPBACK, this);
                Detour detour = new Detour(server.address().udpPort(), field.link(), options.seed())) {
            Address address = new Address(
                    server.address().host(), detour.port(), server.address().tcpPort());
            Window window;
            Cpu cpu;
            try (Crew players = new Crew(cancelled)) {
                for (int i = 0; i < options.players(); i++) {
                    int player = i;
                    players.start("player-" + (player + 1), () -> play(address, player, players));
                }
                players.require(() -> ready.get() == options.players(), JOIN_LIMIT, "Joining");
                startNs = System.nanoTime() + 2 * Crew.MAX_WAIT_NS;
                started = true;
                long fromNs = startNs + warmUp.toNanos();
                window = new Window(fromNs, fromNs + options.duration().toNanos());
                cpu = watch(window, server, players);
                players.await(() -> settled.get() == options.players(), DRAIN_LIMIT);
            } finally {
                // A server's failure explains whatever happened to its players.
                server.check();
            }
            ServerEnd.Served served = server.finish();
            Stamps.Result inputs = stamps.evaluate(startNs, window, ticks, served.window());
            double remotePercent = field.server().isPresent() ? served.cpuPercent() : 0;
            String starved = Problems.starved(
                    contender.spinningThreads(options.players()), cpu.processPercent() + remotePercent);
            return new Result(
                    inputs,
                    cpu.processPercent(),
                    remotePercent,
                    Problems.all(inputs.problem(), detour.problem(), starved));
        }
    }

    private void play(Address server, int player, Crew crew) throws IOException {
        try (Contender.Peer peer = contender.join(server, player, stamps)) {
            idle(peer, crew, peer::isReady);
            ready.incrementAndGet();
            idle(peer, crew, () -> started);
            Pacer pacer = new Pacer(peer, player, stamps.dueOffsetsNs(player), startNs, System::nanoTime);
            while (!crew.isStopping() && !stamps.isSettled(player)) {
                pacer.cycle();
            }
            settled.incrementAndGet();
            idle(peer, crew, () -> false);
        }
    }

    private static void idle(Contender.Peer peer, Crew crew, BooleanSupplier until) throws IOException {
        for (peer.poll(); !crew.isStopping() && !until.getAsBoolean(); peer.poll()) {
            peer.await(Crew.MAX_WAIT_NS);
        }
    }

    /** The time of the whole process, so that no helper thread escapes the count. */
    private static Cpu watch(Window window, ServerEnd server, Crew crew) throws IOException {
        crew.sleepUntil(window.startNs());
        Cpu before = Cpu.ofProcess();
        server.mark();
        crew.sleepUntil(window.endNs());
        server.mark();
        return Cpu.ofProcess().since(before);
    }
}
