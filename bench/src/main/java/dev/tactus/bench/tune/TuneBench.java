package dev.tactus.bench.tune;

import dev.tactus.Tactus;
import dev.tactus.bench.BenchProgress;
import dev.tactus.bench.BenchResult;
import dev.tactus.bench.Distribution;
import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.emulator.EmulatorTraffic;
import dev.tactus.bench.emulator.LinkEmulator;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.CpuUsage;
import dev.tactus.bench.harness.FrameLoop;
import dev.tactus.bench.harness.OptionRanges;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TickMeter;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.bench.load.ClientLoadGenerator;
import dev.tactus.bench.load.LoadPlan;
import dev.tactus.bench.load.LoadResult;
import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Plays a game with sample inputs through the link emulator, at one tick rate after another, all in this process.
 *
 * <p>Each player changes a held input 10 times a second and sends 5 commands, and a hash is checked every second.
 * Latency includes up to 1 ms of polling. With frames, each client waits on a thread of its own, but only one steps at
 * a time, and the recommendation follows the {@code awaitFrame} rows.
 */
public final class TuneBench {
    private static final Duration JOIN_LIMIT = Duration.ofSeconds(60);
    private static final long POLL_INTERVAL_NS = 500_000;

    /** The first rate's warm-up is this many times longer, to let the JIT compile the code. */
    private static final int FIRST_WARM_UP_FACTOR = 4;

    private TuneBench() {}

    /**
     * What to try.
     *
     * @param hosting the game's match parameters
     * @param warmUp from when the last player has joined, and four times as long at the first rate
     * @param duration of each row
     * @param fps the frames a second of the players' loops, or 0 for no frames
     */
    public record Options(
            Game<?> game,
            ServerOptions hosting,
            int players,
            List<Integer> tickRates,
            EmulatedConditions link,
            Duration warmUp,
            Duration duration,
            long seed,
            int fps) {
        /** Refuses values out of range. */
        public Options {
            OptionRanges.check("The number of players", players, 1, 256);
            OptionRanges.check("The number of tick rates", tickRates.size(), 1, 32);
            tickRates.forEach(OptionRanges::tickRate);
            OptionRanges.time("The warm-up", warmUp, 0);
            OptionRanges.time("The duration", duration, 1);
            FrameLoop.check(fps, players);
        }
    }

    /**
     * One tick rate, in one loop.
     *
     * @param loop the {@link FrameLoop#name} of the players' loop
     * @param latencyMs from when an input was due to when its own client stepped it in confirmed state, or with
     *     frames another player's
     * @param downBytesPerSecond for each client, with UDP and IP headers, lost or not
     * @param upBytesPerSecond the same for what each client sends
     * @param serverCpuPercent of one core, for the server's network and simulation
     * @param clientCpuPercent of one core, for the network and simulation of one client
     * @param problem why the row is invalid, or empty
     */
    public record Row(
            int tickRate,
            int players,
            @Nullable Integer fps,
            @Nullable String loop,
            Distribution latencyMs,
            long downBytesPerSecond,
            long upBytesPerSecond,
            double serverCpuPercent,
            double clientCpuPercent,
            boolean valid,
            String problem)
            implements BenchResult {}

    /**
     * Tries each rate, the highest first, since that gets the code compiled soonest.
     *
     * @param onWarning is called if the game refused most of the sample inputs
     */
    public static void run(Options options, Consumer<String> onWarning, BenchProgress<Row> progress) {
        Duration warmUp = options.warmUp().multipliedBy(progress.isRepeat() ? 1 : FIRST_WARM_UP_FACTOR);
        for (int tickRate :
                options.tickRates().stream().distinct().sorted((a, b) -> b - a).toList()) {
            for (FrameLoop loop : FrameLoop.compared(options.fps())) {
                progress.onStage(tickRate + " ticks a second" + loop.suffix());
                try {
                    progress.onRow(
                            measure(options, tickRate, loop, warmUp, onWarning, new TaskGroup(progress::isCancelled)));
                } catch (TrialFailure e) {
                    progress.onRow(new Row(
                            tickRate,
                            options.players(),
                            loop.rate(),
                            loop.name(),
                            Distribution.EMPTY,
                            0,
                            0,
                            0,
                            0,
                            false,
                            e.problem()));
                } catch (CancellationException e) {
                    progress.onStage("cancelled");
                    return;
                }
                warmUp = options.warmUp();
            }
        }
    }

    private static Row measure(
            Options options,
            int tickRate,
            FrameLoop loop,
            Duration warmUp,
            Consumer<String> onWarning,
            TaskGroup waits) {
        int players = options.players();
        TickMeter ticks = new TickMeter(System::nanoTime);
        Settings settings = BenchLoopback.server(tickRate, players, options.seed())
                .with(Settings.REPORT_DIRECTORY, Optional.empty());
        try (Server<?> server = Tactus.host(
                        options.game(), options.hosting().withSettings(settings).withProbe(ticks));
                LinkEmulator emulator = LinkEmulator.open(
                        BenchLoopback.address(0),
                        BenchLoopback.address(server.port()),
                        options.link(),
                        options.seed());
                ClientLoadGenerator<?> load = new ClientLoadGenerator<>(
                        options.game(),
                        new LoadPlan(emulator.port(), players, 1, POLL_INTERVAL_NS, 0, options.seed()),
                        loop)) {
            waits.require(() -> load.live() == players, JOIN_LIMIT, "Joining");
            waits.sleepUntil(System.nanoTime() + warmUp.toNanos());
            CpuUsage cpuBefore = CpuUsage.now();
            EmulatorTraffic before = emulator.traffic();
            load.mark();
            ticks.mark();
            waits.sleepUntil(System.nanoTime() + options.duration().toNanos());
            if (server.room().phase() == Room.Phase.ENDED) {
                throw new TrialFailure("the game ended its match before the row was over; try fewer --seconds");
            }
            String rate = ticks.read(1, tickRate).rateProblem();
            EmulatorTraffic after = emulator.traffic();
            CpuUsage cpu = CpuUsage.now().since(cpuBefore);
            load.stopInputs();
            server.poll();
            LoadResult result = load.finish();
            emulator.check();
            load.warning().ifPresent(onWarning);
            String problem = RowProblems.all(
                    result.problem(),
                    rate,
                    RowProblems.count(after.overloaded(), "datagrams that the link emulator could not carry"));
            double clientSeconds = cpu.wallNs() / 1e9 * players;
            return new Row(
                    tickRate,
                    players,
                    loop.rate(),
                    loop.name(),
                    Distribution.of(
                            loop.hasFrames() ? load.keyPressLatencyNs() : result.latencyNs(), TimeUnit.MILLISECONDS),
                    Math.round((after.downBytes() - before.downBytes()) / clientSeconds),
                    Math.round((after.upBytes() - before.upBytes()) / clientSeconds),
                    cpu.threadsPercent(thread -> thread.startsWith("tactus-") && !isClients(thread)),
                    cpu.threadsPercent(TuneBench::isClients) / players,
                    problem.isEmpty(),
                    problem);
        }
    }

    private static boolean isClients(String thread) {
        return thread.equals(ClientLoadGenerator.THREAD) || thread.equals("tactus-client");
    }
}
