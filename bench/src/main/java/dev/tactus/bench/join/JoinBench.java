package dev.tactus.bench.join;

import dev.tactus.Tactus;
import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.bench.BenchProgress;
import dev.tactus.bench.BenchResult;
import dev.tactus.bench.Distribution;
import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.emulator.LinkEmulator;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.BotGroup;
import dev.tactus.bench.harness.LatencySamples;
import dev.tactus.bench.harness.OptionRanges;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.harness.TickLog;
import dev.tactus.bench.harness.TimeWindow;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;

/**
 * One bot joins a large Arena through a bad link of its own, while others play on a perfect one.
 *
 * <p>The time includes handshake, download, loading and catch-up, and the joiner must then pass a hash check. All peers
 * share one process, so the others' latency during the join also shows the joiner's demand for cores.
 */
public final class JoinBench {
    private static final Duration WARM_UP = Duration.ofSeconds(1);

    /** Long enough for a hash check, which proves that the joiner got the right world. */
    private static final Duration AFTERWARDS = Duration.ofMillis(1500);

    private JoinBench() {}

    /**
     * One world and the joiner's link.
     *
     * @param stateBytes incompressible terrain, on top of Arena's own state
     * @param lossPercent in each direction
     * @param bitsPerSecond in each direction, or 0 for no limit
     */
    public record Case(int stateBytes, int rttMs, double lossPercent, long bitsPerSecond) {
        /** Refuses values out of range. */
        public Case {
            OptionRanges.check("The state's size in bytes", stateBytes, 0, ArenaGame.MAX_MAP_BYTES);
            OptionRanges.check("The round trip in ms", rttMs, 0, 2000);
            OptionRanges.percent("The loss", lossPercent);
            OptionRanges.check("The rate in bits a second", bitsPerSecond, 0, 100_000_000_000L);
        }

        /**
         * The timeout for joining: 30 s plus the download at a quarter of the link's rate, or at 1 MB/s if that is
         * less. An hour at most.
         */
        private Duration limit() {
            long bytesPerSecond = bitsPerSecond == 0 ? 1_000_000 : Math.min(1_000_000, bitsPerSecond / 32 + 1);
            return Duration.ofSeconds(Math.min(3600, 30 + stateBytes / bytesPerSecond));
        }
    }

    /**
     * What to measure.
     *
     * @param players who are already in the match
     * @param before how long their latency is measured before the join
     * @param seed picks the world, the inputs and the losses
     */
    public record Options(int tickRate, int players, List<Case> cases, Duration before, long seed) {
        private static final List<Case> CASES =
                List.of(new Case(16 << 20, 50, 2, 0), new Case(1 << 20, 50, 0, 1_000_000));

        /** Refuses values out of range. */
        public Options {
            OptionRanges.tickRate(tickRate);
            OptionRanges.check("The number of players", players, 1, 256);
            OptionRanges.time("The time before the join", before, 1);
            cases = List.copyOf(cases);
        }

        /** The options of a full run. */
        public static Options full() {
            return new Options(60, 8, CASES, Duration.ofSeconds(15), 1);
        }

        /** The options of {@code --quick}. */
        public static Options quick() {
            return new Options(60, 4, CASES, Duration.ofSeconds(2), 1);
        }
    }

    /**
     * One case.
     *
     * @param seconds from the call to join until the joiner is live
     * @param othersBeforeMs the other players' input latency before that
     * @param othersDuringMs their input latency during the join
     * @param problem why the row is invalid, or empty
     */
    public record Row(
            int stateBytes,
            int rttMs,
            double lossPercent,
            long bitsPerSecond,
            double seconds,
            Distribution othersBeforeMs,
            Distribution othersDuringMs,
            boolean valid,
            String problem)
            implements BenchResult {}

    /** Runs each case. */
    public static void run(Options options, BenchProgress<Row> progress) {
        for (Case world : options.cases()) {
            progress.onStage(world.stateBytes() + " bytes, " + world.rttMs() + " ms, " + world.lossPercent() + "% loss"
                    + (world.bitsPerSecond() == 0 ? "" : ", " + world.bitsPerSecond() + " bit/s"));
            try {
                progress.onRow(measure(options, world, progress));
            } catch (TrialFailure e) {
                progress.onRow(row(world, 0, Distribution.EMPTY, Distribution.EMPTY, e.problem()));
            } catch (CancellationException e) {
                progress.onStage("cancelled");
                return;
            }
        }
    }

    private static Row measure(Options options, Case world, BenchProgress<Row> progress) {
        Duration othersLimit = world.limit().multipliedBy(2);
        Duration longest =
                othersLimit.plus(options.before()).plus(world.limit()).plusSeconds(10);
        TickLog ticks = new TickLog(options.tickRate(), longest, System::nanoTime);
        ServerOptions hosting = ServerOptions.of(
                        BenchLoopback.server(options.tickRate(), options.players() + 1, options.seed()))
                .withParameters(ArenaGame.parameters(world.stateBytes()))
                .withProbe(ticks);
        EmulatedConditions link = EmulatedConditions.of(world.rttMs(), world.lossPercent(), world.bitsPerSecond());
        LatencySamples samples = new LatencySamples();
        TimeWindow before;
        TimeWindow during;
        String problem;
        try (Server<Arena> server = Tactus.host(ArenaGame.INSTANCE, hosting);
                LinkEmulator emulator = LinkEmulator.open(
                        BenchLoopback.address(0), BenchLoopback.address(server.port()), link, options.seed());
                BotGroup others = new BotGroup(samples, progress::isCancelled);
                BotGroup joiner = new BotGroup(new LatencySamples(), progress::isCancelled)) {
            others.join(server.port(), options.players(), options.seed(), othersLimit);
            others.play(WARM_UP);
            before = others.play(options.before());
            long startNs = System.nanoTime();
            during = new TimeWindow(startNs, joiner.join(emulator.port(), 1, options.seed() - 1, world.limit()));
            joiner.play(AFTERWARDS);
            problem = RowProblems.all(
                    joiner.finish(),
                    others.finish(),
                    RowProblems.count(
                            emulator.traffic().overloaded(), "datagrams that the link emulator could not carry"));
            emulator.check();
        }
        return row(
                world,
                during.seconds(),
                Distribution.of(samples.dueIn(before), TimeUnit.MILLISECONDS),
                Distribution.of(samples.dueIn(during), TimeUnit.MILLISECONDS),
                RowProblems.all(problem, ticks.rateProblem(new TimeWindow(before.startNs(), during.endNs()))));
    }

    private static Row row(Case world, double seconds, Distribution before, Distribution during, String problem) {
        return new Row(
                world.stateBytes(),
                world.rttMs(),
                world.lossPercent(),
                world.bitsPerSecond(),
                seconds,
                before,
                during,
                problem.isEmpty(),
                problem);
    }
}
