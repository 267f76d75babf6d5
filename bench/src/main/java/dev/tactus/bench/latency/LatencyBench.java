package dev.tactus.bench.latency;

import dev.tactus.bench.Distribution;
import dev.tactus.bench.Progress;
import dev.tactus.bench.rig.Ranges;
import dev.tactus.bench.rig.TrialFailure;
import dev.tactus.config.Idle;
import dev.tactus.config.Threading;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;

/** Measures each contender in turn, with the same schedule, payloads and tick timer. */
public final class LatencyBench {
    /** A contender's first row also has to get its code compiled. */
    private static final int FIRST_WARM_UP_FACTOR = 4;

    private static final List<Contender> CONTENDERS = List.of(
            new UdpContender(Idle.SLEEP),
            new TactusContender(Idle.SLEEP, Threading.INLINE),
            new TactusContender(Idle.SLEEP, Threading.BACKGROUND),
            new UdpContender(Idle.SPIN),
            new TactusContender(Idle.SPIN, Threading.INLINE),
            new TactusContender(Idle.SPIN, Threading.BACKGROUND));

    private LatencyBench() {}

    /**
     * What to measure.
     *
     * @param tickRate ticks a second
     * @param players clients, each with a thread of its own that sends an input every second tick on average
     * @param warmUp before each row, and four times as long before a contender's first
     * @param duration of each row
     * @param seed picks the times of the inputs
     */
    public record Options(int tickRate, int players, Duration warmUp, Duration duration, long seed) {
        /** Refuses values out of range. */
        public Options {
            Ranges.tickRate(tickRate);
            Ranges.check("The number of players", players, 1, 64);
            Ranges.time("The warm-up", warmUp, 0);
            Ranges.time("The duration", duration, 1);
        }

        /** For figures to quote. */
        public static Options full() {
            return new Options(1000, 1, Duration.ofSeconds(6), Duration.ofSeconds(20), 1);
        }

        /** For a first look. */
        public static Options quick() {
            return new Options(1000, 1, Duration.ofMillis(1500), Duration.ofMillis(2500), 1);
        }
    }

    /**
     * One contender in one mode.
     *
     * @param latencyUs from when an input was due to when its own client stepped it
     * @param overheadUs the same, less the time from the server's receipt to the tick's scheduled close
     * @param cpuPercent of one core, for server and clients together
     * @param problem why the row is invalid, or empty
     */
    public record Row(
            String contender,
            String idle,
            String threading,
            Distribution latencyUs,
            Distribution overheadUs,
            double cpuPercent,
            boolean valid,
            String problem) {}

    /** Runs every row that this machine has the cores for. */
    public static void run(Options options, Progress<Row> progress) {
        run(CONTENDERS, Runtime.getRuntime().availableProcessors(), options, progress);
    }

    static void run(List<Contender> contenders, int cores, Options options, Progress<Row> progress) {
        Set<String> compiled = new HashSet<>();
        try {
            for (Contender contender : contenders) {
                String label = contender.name() + ", " + word(contender.idle()) + ", " + word(contender.threading());
                int spinning = contender.spinningThreads(options.players());
                if (spinning > cores) {
                    progress.onStage(
                            label + ": left out, as " + spinning + " threads would spin on " + cores + " cores");
                    continue;
                }
                progress.onStage(label);
                int factor = compiled.add(contender.name()) ? FIRST_WARM_UP_FACTOR : 1;
                progress.onRow(
                        measure(contender, new Trial(options, options.warmUp().multipliedBy(factor)), progress));
            }
        } catch (CancellationException e) {
            progress.onStage("cancelled");
        }
    }

    private static Row measure(Contender contender, Trial trial, Progress<Row> progress) {
        try {
            Trial.Result result = trial.run(contender, progress::isCancelled);
            return row(
                    contender,
                    Distribution.of(result.inputs().latencyNs(), TimeUnit.MICROSECONDS),
                    Distribution.of(result.inputs().overheadNs(), TimeUnit.MICROSECONDS),
                    result.cpuPercent(),
                    result.inputs().problem());
        } catch (TrialFailure | IOException e) {
            return row(contender, Distribution.EMPTY, Distribution.EMPTY, 0, String.valueOf(e.getMessage()));
        }
    }

    private static Row row(Contender of, Distribution latency, Distribution overhead, double cpu, String problem) {
        return new Row(
                of.name(), word(of.idle()), word(of.threading()), latency, overhead, cpu, problem.isEmpty(), problem);
    }

    private static String word(Enum<?> mode) {
        return mode.name().toLowerCase(Locale.ROOT);
    }
}
