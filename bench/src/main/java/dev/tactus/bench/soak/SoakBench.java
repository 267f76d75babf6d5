package dev.tactus.bench.soak;

import dev.tactus.bench.BenchProgress;
import dev.tactus.bench.BenchResult;
import dev.tactus.bench.Distribution;
import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.emulator.OptionalLinkEmulator;
import dev.tactus.bench.harness.OptionRanges;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.bench.load.LoadResult;
import dev.tactus.bench.process.BenchProcesses;
import dev.tactus.bench.process.CpuPinning;
import dev.tactus.bench.process.HostingPlan;
import dev.tactus.bench.process.JvmFootprint;
import dev.tactus.bench.process.LoadProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Samples an Arena server in its own process while its players leave and new ones join in their place.
 *
 * <p>A player waits for its outstanding inputs before it leaves, and each newcomer has a throwaway key. Each sample
 * follows a full collection, and {@link LeakGauge} judges them. The row {@code match} is also invalid if under a
 * quarter of the newcomers joined. An interrupted run is not judged.
 */
public final class SoakBench {
    /** The row that says whether the match itself went well. */
    public static final String MATCH = "match";

    private static final int MAX_SAMPLES = 90;
    private static final double MEAN_STAY_SECONDS = 16;
    private static final int SPARE_SEATS = 8;

    private SoakBench() {}

    /**
     * What to run.
     *
     * @param duration from when all have joined
     * @param serverJvmOptions for the server's process
     */
    public record Options(
            int tickRate,
            int rooms,
            int players,
            EmulatedConditions link,
            Duration duration,
            CpuPinning pinning,
            List<String> serverJvmOptions,
            long seed) {
        /** Refuses values out of range. */
        public Options {
            OptionRanges.tickRate(tickRate);
            OptionRanges.check("The number of players", players, 1, 256);
            OptionRanges.check("The number of rooms", rooms, 1, players);
            OptionRanges.check("The duration in seconds", duration.toSeconds(), 3, 7 * 24 * 3600);
        }

        /** How often somebody leaves. */
        public double leavesPerSecond() {
            return Math.max(1, players / MEAN_STAY_SECONDS);
        }
    }

    /** The server's footprint, this many seconds after all players had joined. */
    public record Sample(double seconds, JvmFootprint footprint) {}

    /**
     * The verdict on one {@link LeakGauge}, or on the match.
     *
     * @param early the median of the second quarter of the samples
     * @param late the median of the last
     * @param allowedGrowth from one to the other
     * @param joins for the match: how many newcomers came in
     * @param latencyMs for the match: from when an input was due to when its own client stepped it
     * @param problem why the row is invalid, or empty
     */
    public record Row(
            String name,
            @Nullable Long early,
            @Nullable Long late,
            @Nullable Long allowedGrowth,
            @Nullable Long joins,
            @Nullable Distribution latencyMs,
            boolean valid,
            String problem)
            implements BenchResult {}

    /** Runs the soak and judges it. A run that is cancelled is not judged. No process outlives the call. */
    public static void run(Options options, Consumer<Sample> onSample, BenchProgress<Row> progress) {
        List<Sample> samples = new ArrayList<>();
        Row match;
        try (BenchProcesses processes =
                new BenchProcesses(options.pinning(), options.serverJvmOptions(), progress::isCancelled)) {
            match = play(options, processes, onSample.andThen(samples::add), progress);
        } catch (TrialFailure e) {
            match = new Row(MATCH, null, null, null, null, null, false, e.problem());
        } catch (CancellationException e) {
            progress.onStage("cancelled");
            return;
        }
        for (LeakGauge gauge : LeakGauge.ALL) {
            if (gauge.isKnown(samples)) {
                progress.onRow(gauge.judge(samples));
            } else {
                progress.onStage(gauge.name() + ": left out, as this system does not give it");
            }
        }
        progress.onRow(match);
    }

    private static Row play(
            Options options, BenchProcesses processes, Consumer<Sample> onSample, BenchProgress<Row> progress) {
        HostingPlan hosting = new HostingPlan(
                true, options.tickRate(), options.rooms(), options.players(), SPARE_SEATS, options.seed());
        progress.onStage("joining");
        try (OptionalLinkEmulator emulator =
                new OptionalLinkEmulator(processes.server().host(hosting), options.link(), options.seed())) {
            processes.join(
                    hosting,
                    emulator.port(),
                    options.leavesPerSecond(),
                    (load, plan) -> load.join(new LoadProcess.Clients(hosting, plan)));
            processes.mark();
            long startNs = System.nanoTime();
            long count = Math.max(
                    LeakGauge.MIN_SAMPLES,
                    Math.min(MAX_SAMPLES, options.duration().toSeconds()));
            progress.onStage("soaking for " + options.duration().toSeconds() + " s");
            for (int i = 1; i <= count; i++) {
                processes.sleepUntil(startNs + options.duration().toNanos() / count * i);
                // Ends the run at once if a player has dropped out.
                processes.live();
                onSample.accept(new Sample(
                        (System.nanoTime() - startNs) / 1e9, processes.server().footprint()));
            }
            String rate = processes.server().served().ticks().rateProblem();
            LoadResult result = processes.finish();
            processes.stop();
            double expected = options.leavesPerSecond() * options.duration().toSeconds();
            String problem = RowProblems.all(
                    result.problem(),
                    rate,
                    emulator.problem(),
                    result.joins() < expected / 4 ? "only " + result.joins() + " newcomers joined" : "");
            Distribution latency = Distribution.of(result.latencyNs(), TimeUnit.MILLISECONDS);
            return new Row(MATCH, null, null, null, result.joins(), latency, problem.isEmpty(), problem);
        }
    }
}
