package dev.tactus.cli.testing;

import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Settings;
import dev.tactus.internal.simulate.FaultRun;
import dev.tactus.internal.simulate.RunKind;
import dev.tactus.internal.simulate.RunReport;
import dev.tactus.internal.simulate.RunSummary;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

@Command(
        name = "simulate",
        description = "Plays whole matches under random faults, on virtual time.",
        footer = "%nThe seed picks the players, the settings and the faults, so your own settings do not "
                + "apply. A failure prints its seed, and repeats exactly.")
public final class SimulateCommand extends Subcommand {
    private static final long DEFAULT_RUNS = 100;
    private static final long RUNS_PER_STAGE = 100;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The seed of the first run. Each later run takes the next. Default: 1.")
    private @Nullable Long seed;

    @Option(
            names = "--runs",
            paramLabel = "N",
            converter = OptionConverters.Positive.class,
            description = "How many matches. Default: 1 with --seed, and otherwise 100.")
    private @Nullable Long runs;

    @Option(
            names = "--kind",
            paramLabel = "KIND",
            converter = KindConverter.class,
            description = "Skips the seeds of other kinds of run: server, invite, migration or cluster.")
    private @Nullable RunKind kind;

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = OptionConverters.Count.class,
            description = "Matches at once. Default: one for each core.")
    private int threads = Runtime.getRuntime().availableProcessors();

    /** Reads a kind as a summary writes it. */
    static final class KindConverter implements ITypeConverter<RunKind> {
        @Override
        public RunKind convert(String text) {
            List<String> keys = Stream.of(RunKind.values()).map(RunKind::key).toList();
            if (!keys.contains(text)) {
                throw new TypeConversionException("'" + text + "' is not one of " + String.join(", ", keys));
            }
            return RunKind.values()[keys.indexOf(text)];
        }
    }

    @Override
    public boolean run(Settings settings, Invocation invocation) {
        RunSummary summary = new RunSummary();
        // The faults make the engine log what would be worrying in a real match.
        Logger engineLog = Logger.getLogger("dev.tactus");
        Level level = engineLog.getLevel();
        engineLog.setLevel(Level.OFF);
        try {
            AtomicLong started = new AtomicLong();
            CompletableFuture.allOf(IntStream.range(0, threads)
                            .mapToObj(i -> CompletableFuture.runAsync(
                                    () -> work(started, summary, invocation),
                                    task -> new Thread(task, "simulate-" + i).start()))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } finally {
            engineLog.setLevel(level);
        }
        summarise(summary, invocation.output());
        return summary.failures() == 0;
    }

    private void work(AtomicLong started, RunSummary summary, Invocation invocation) {
        long first = seed == null ? 1 : seed;
        long total = runs != null ? runs : seed == null ? DEFAULT_RUNS : 1;
        for (long i = started.getAndIncrement(); i < total && !invocation.isStopped(); i = started.getAndIncrement()) {
            RunReport report = FaultRun.run(kind == null ? first + i : kind.seed(first, i));
            summary.add(report);
            print(report, total == 1, invocation.output());
            String progress = summary.runs() + " of " + total + " runs, " + summary.failures() + " failed";
            if ((i + 1) % RUNS_PER_STAGE == 0) {
                invocation.output().stage(progress);
            } else {
                invocation.output().progress(progress);
            }
        }
    }

    static void print(RunReport report, boolean alone, Output output) {
        if (alone) {
            output.event(
                    JsonEvent.of("run")
                            .with("seed", report.seed())
                            .with("kind", report.kind().key())
                            .with("players", report.players())
                            .with("tickRate", report.tickRate())
                            .with("digest", Formats.hash(report.digest())),
                    "Seed " + report.seed() + ": " + report.kind().key() + ", "
                            + Formats.count(report.players(), "player") + " at " + report.tickRate()
                            + " ticks a second, digest " + Formats.hash(report.digest()));
        }
        String failure = report.failure();
        if (failure != null) {
            output.event(
                    JsonEvent.of("failure").with("seed", report.seed()).with("reason", failure),
                    "Seed " + report.seed() + " failed: " + failure);
            output.say("  Repeat it with: tactus simulate --seed " + report.seed());
        }
    }

    private static void summarise(RunSummary summary, Output output) {
        output.event(JsonEvent.of("summary")
                .with("runs", summary.runs())
                .with("failures", summary.failures())
                .with("simulatedSeconds", summary.simulatedSeconds())
                .with("kinds", summary.kinds())
                .with("faults", summary.faults()));
        TextTable faults = new TextTable("fault", "count");
        summary.faults().forEach((fault, count) -> faults.row(fault, count));
        output.say(faults);
        output.say("");
        TextTable kinds = new TextTable("kind", "runs");
        summary.kinds().forEach((name, count) -> kinds.row(name, count));
        output.say(kinds);
        output.say("");
        output.say(Formats.count(summary.runs(), "run") + ", " + Formats.decimal(summary.simulatedSeconds(), 0)
                + " simulated seconds, " + Formats.count(summary.failures(), "failure") + ".");
    }
}
