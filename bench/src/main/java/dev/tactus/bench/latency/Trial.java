package dev.tactus.bench.latency;

import com.sun.management.OperatingSystemMXBean;
import dev.tactus.bench.rig.Crew;
import dev.tactus.bench.rig.TickLog;
import dev.tactus.bench.rig.Window;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** Runs one contender once: connect, warm up, measure, and wait for the last inputs. */
final class Trial {
    private static final Duration JOIN_LIMIT = Duration.ofSeconds(30);
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(5);

    private final LatencyBench.Options options;
    private final Duration warmUp;
    private final Stamps stamps;
    private final TickLog ticks;
    private final AtomicInteger ready = new AtomicInteger();
    private final AtomicInteger settled = new AtomicInteger();
    private long startNs;
    private volatile boolean started;

    record Result(Stamps.Result inputs, double cpuPercent) {}

    Trial(LatencyBench.Options options, Duration warmUp) {
        this.options = options;
        this.warmUp = warmUp;
        stamps = new Stamps(Schedule.of(options, warmUp.toNanos()), System::nanoTime);
        Duration longest = JOIN_LIMIT.plus(warmUp).plus(options.duration()).plus(DRAIN_LIMIT);
        ticks = new TickLog(options.tickRate(), longest, System::nanoTime);
    }

    Result run(Contender contender, BooleanSupplier cancelled) throws IOException {
        Window window;
        double cpuPercent;
        Crew servers = new Crew(cancelled);
        try (Contender.Host host = contender.host(options, stamps, ticks, servers);
                servers;
                Crew players = new Crew(cancelled)) {
            for (int i = 0; i < options.players(); i++) {
                int player = i;
                players.start("player-" + (player + 1), () -> play(host, player, players));
            }
            players.require(() -> ready.get() == options.players(), JOIN_LIMIT, "Joining");
            startNs = System.nanoTime() + 2 * Crew.MAX_WAIT_NS;
            started = true;
            long fromNs = startNs + warmUp.toNanos();
            window = new Window(fromNs, fromNs + options.duration().toNanos());
            cpuPercent = cpuPercent(window, players);
            players.await(() -> settled.get() == options.players(), DRAIN_LIMIT);
        } finally {
            // A server's failure explains whatever happened to its players.
            servers.check();
        }
        return new Result(stamps.evaluate(startNs, window, ticks), cpuPercent);
    }

    private void play(Contender.Host host, int player, Crew crew) throws IOException {
        try (Contender.Peer peer = host.join(player)) {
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

    /** Of the whole process, so that no helper thread escapes the count. */
    private static double cpuPercent(Window window, Crew crew) {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        crew.sleepUntil(window.startNs());
        long fromNs = System.nanoTime();
        long cpuFromNs = system.getProcessCpuTime();
        crew.sleepUntil(window.endNs());
        return 100.0 * (system.getProcessCpuTime() - cpuFromNs) / (System.nanoTime() - fromNs);
    }
}
