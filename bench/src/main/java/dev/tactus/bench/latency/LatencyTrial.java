package dev.tactus.bench.latency;

import dev.tactus.bench.emulator.OptionalLinkEmulator;
import dev.tactus.bench.harness.CpuUsage;
import dev.tactus.bench.harness.FrameLoop;
import dev.tactus.bench.harness.FrameTimer;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TickLog;
import dev.tactus.bench.harness.TimeWindow;
import dev.tactus.bench.latency.LatencyContender.Address;
import dev.tactus.bench.latency.LatencyContender.ServerBinding;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.HdrHistogram.Histogram;

/** Runs one contender once: connect, warm up, measure, and wait for the last inputs. */
final class LatencyTrial {
    private static final Duration JOIN_LIMIT = Duration.ofSeconds(30);
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(5);

    private final LatencyContender contender;
    private final LatencyBench.Options options;
    private final FrameLoop loop;
    private final Duration warmUp;
    private final InputTimestamps timestamps;
    private final TickLog ticks;
    private final AtomicInteger ready = new AtomicInteger();
    private final AtomicInteger settled = new AtomicInteger();
    private long startNs;
    private volatile boolean started;

    record Result(InputTimestamps.Result inputs, double cpuPercent, double remoteCpuPercent, String problem) {
        static Result failed(String problem) {
            return new Result(new InputTimestamps.Result(new Histogram(3), new Histogram(3), ""), 0, 0, problem);
        }
    }

    LatencyTrial(LatencyContender contender, LatencyBench.Options options, FrameLoop loop, Duration warmUp) {
        this.loop = loop;
        this.contender = contender;
        this.options = options;
        this.warmUp = warmUp;
        timestamps =
                new InputTimestamps(InputSchedule.of(options, warmUp.toNanos()), loop.hasFrames(), System::nanoTime);
        ticks = new TickLog(options.tickRate(), longest(), System::nanoTime);
    }

    LatencyContender contender() {
        return contender;
    }

    LatencyBench.Options options() {
        return options;
    }

    FrameLoop loop() {
        return loop;
    }

    Duration warmUp() {
        return warmUp;
    }

    InputTimestamps timestamps() {
        return timestamps;
    }

    TickLog ticks() {
        return ticks;
    }

    /** How long its server may have to run. */
    Duration longest() {
        return JOIN_LIMIT.plus(warmUp).plus(options.duration()).plus(DRAIN_LIMIT);
    }

    Result run(LatencyBench.Selection selection, BooleanSupplier cancelled) throws IOException {
        try (TrialServer server = selection.server().isPresent()
                        ? new RemoteTrialServer(selection.server().get(), this)
                        : new LocalTrialServer(ServerBinding.LOOPBACK, this);
                OptionalLinkEmulator emulator =
                        new OptionalLinkEmulator(server.address().udpPort(), selection.link(), options.seed())) {
            Address address = new Address(
                    server.address().host(), emulator.port(), server.address().tcpPort());
            TimeWindow window;
            CpuUsage cpu;
            try (TaskGroup players = new TaskGroup(cancelled)) {
                for (int i = 0; i < options.players(); i++) {
                    int player = i;
                    players.start("player-" + (player + 1), () -> play(address, player, players));
                }
                players.require(() -> ready.get() == options.players(), JOIN_LIMIT, "Joining");
                startNs = System.nanoTime() + 2 * TaskGroup.MAX_WAIT_NS;
                started = true;
                long fromNs = startNs + warmUp.toNanos();
                window = new TimeWindow(fromNs, fromNs + options.duration().toNanos());
                cpu = watch(window, server, players);
                players.await(() -> settled.get() == options.players(), DRAIN_LIMIT);
            } finally {
                // If the server failed, throw that, since it is the cause of any player's failure.
                server.check();
            }
            TrialServer.ServerMeasurement served = server.finish();
            InputTimestamps.Result inputs = timestamps.evaluate(startNs, window, ticks, served.window());
            double remotePercent = selection.server().isPresent() ? served.cpuPercent() : 0;
            String starved = RowProblems.starved(
                    contender.spinningThreads(options.players()), cpu.processPercent() + remotePercent);
            return new Result(
                    inputs,
                    cpu.processPercent(),
                    remotePercent,
                    RowProblems.all(inputs.problem(), emulator.problem(), starved));
        }
    }

    private void play(Address server, int player, TaskGroup tasks) throws IOException {
        try (LatencyContender.Peer peer = contender.join(server, player, timestamps)) {
            idle(peer, tasks, peer::isReady);
            ready.incrementAndGet();
            idle(peer, tasks, () -> started);
            ScheduledInputSender sender =
                    new ScheduledInputSender(peer, player, timestamps.dueOffsetsNs(player), startNs, System::nanoTime);
            if (loop.hasFrames()) {
                playInFrames(peer, player, sender, tasks);
            }
            while (!tasks.isStopping() && !timestamps.isSettled(player)) {
                sender.cycle();
            }
            settled.incrementAndGet();
            idle(peer, tasks, () -> false);
        }
    }

    private void playInFrames(LatencyContender.Peer peer, int player, ScheduledInputSender sender, TaskGroup tasks)
            throws IOException {
        FrameTimer timer = new FrameTimer(loop, player, options.seed(), System.nanoTime());
        while (!tasks.isStopping() && !(sender.hasSentAll() && timestamps.isSettled(player))) {
            if (loop.paced()) {
                peer.awaitFrame(loop.fps(), timer, options.tickRate());
            } else {
                timer.sleep();
            }
            sender.frame();
        }
    }

    private static void idle(LatencyContender.Peer peer, TaskGroup tasks, BooleanSupplier until) throws IOException {
        for (peer.poll(); !tasks.isStopping() && !until.getAsBoolean(); peer.poll()) {
            peer.await(TaskGroup.MAX_WAIT_NS);
        }
    }

    /** Waits through the window and returns the CPU time of the whole process, which includes any helper threads. */
    private static CpuUsage watch(TimeWindow window, TrialServer server, TaskGroup tasks) throws IOException {
        tasks.sleepUntil(window.startNs());
        CpuUsage before = CpuUsage.ofProcess();
        server.mark();
        tasks.sleepUntil(window.endNs());
        server.mark();
        return CpuUsage.ofProcess().since(before);
    }
}
