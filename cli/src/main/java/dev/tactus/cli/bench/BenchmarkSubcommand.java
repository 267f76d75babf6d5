package dev.tactus.cli.bench;

import dev.tactus.bench.BenchProgress;
import dev.tactus.bench.BenchResult;
import dev.tactus.bench.Distribution;
import dev.tactus.bench.MachineInfo;
import dev.tactus.bench.RowFields;
import dev.tactus.bench.RunMedians;
import dev.tactus.bench.RunMedians.Median;
import dev.tactus.bench.harness.OptionRanges;
import dev.tactus.bench.process.BusyMachineGuard;
import dev.tactus.bench.process.MachineLoad;
import dev.tactus.bench.report.HtmlReport;
import dev.tactus.bench.report.LineChart;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * What the benchmarks share: repeated runs, each row as JSON when it comes or a table at the end, and report files.
 *
 * @param <R> a row, whose components are the JSON fields
 */
abstract class BenchmarkSubcommand<R extends Record & BenchResult> extends Subcommand {
    private static final int MAX_RUNS = 99;

    @Option(names = "--quick", description = "A short run, under 45 s, with rougher figures.")
    boolean quick;

    @Option(
            names = "--runs",
            paramLabel = "N",
            converter = OptionConverters.Count.class,
            description = "Goes through all rows this many times, up to 99, and reports the medians. Default: 1.")
    int runs = 1;

    @Mixin
    private BenchReportFiles files;

    /**
     * A run whose options have been checked.
     *
     * @param conditions what every row has in common, for people
     */
    record Plan<R>(String conditions, Consumer<BenchProgress<R>> run) {}

    abstract Plan<R> plan(Settings settings, Invocation invocation);

    abstract TextTable table(List<R> rows);

    /** Names an invalid row, and says why it is. */
    String problem(R row) {
        return label(row) + ": " + row.problem();
    }

    /** Whether this row makes the command fail. */
    boolean fails(R row) {
        return !row.valid();
    }

    /** Whether a row's figures depend on having the machine to itself. */
    boolean isTimed(R row) {
        return true;
    }

    /** A label that is unique among the rows of one run, for plots and file names. */
    String label(R row) {
        return RowFields.fields(row).entrySet().stream()
                .filter(field ->
                        field.getValue() instanceof String && !field.getKey().equals("problem"))
                .map(field -> field.getValue().toString())
                .collect(Collectors.joining(", "));
    }

    /** Returns the sentences to print below the table, and emits any JSON event that goes with them. */
    List<String> conclude(List<R> rows, Output output) {
        return List.of();
    }

    /** The plots of a report: unless overridden, one for each field that is a distribution. */
    List<LineChart> charts(List<R> rows) {
        return distributions(rows).entrySet().stream()
                .map(field -> LineChart.ofPercentiles(field.getKey(), field.getValue()))
                .toList();
    }

    /** Whether the command fails, given all rows. */
    boolean failed(List<R> rows) {
        return rows.stream().anyMatch(this::fails);
    }

    @Override
    public boolean run(Settings settings, Invocation invocation) {
        OptionRanges.check("--runs", runs, 1, MAX_RUNS);
        Plan<R> plan = plan(settings, invocation);
        files.prepare(invocation);
        Output output = invocation.output();
        List<R> rows = measure(plan, invocation);
        List<String> preamble = describe(plan, output);
        preamble.forEach(output::say);
        output.say("");
        TextTable table = table(rows);
        output.say(table);
        List<String> conclusion = conclude(rows, output);
        if (!conclusion.isEmpty()) {
            output.say("");
            conclusion.forEach(output::say);
        }
        List<String> problems =
                rows.stream().filter(row -> !row.valid()).map(this::problem).toList();
        problems.forEach(output::problem);
        // A run that was stopped before its first row must not replace an earlier report.
        if (files.isAsked() && !rows.isEmpty()) {
            String name = getClass().getAnnotation(Command.class).name();
            HtmlReport report =
                    new HtmlReport("Tactus: " + name, preamble, table.cells(), conclusion, problems, charts(rows));
            output.say("");
            files.write(name, report, distributions(rows), invocation);
        }
        return !failed(rows);
    }

    private List<R> measure(Plan<R> plan, Invocation invocation) {
        RunMedians<R> medians = new RunMedians<>(this::label);
        for (int run = 1; run <= runs && !invocation.isStopped(); run++) {
            medians.nextRun();
            ProgressPrinter printer = new ProgressPrinter(run, medians, invocation);
            plan.run().accept(new BusyMachineGuard<>(printer, this::isTimed, MachineLoad::now));
        }
        List<R> rows = new ArrayList<>();
        for (Median<R> median : medians.medians()) {
            rows.add(median.row());
            if (runs > 1) {
                invocation
                        .output()
                        .event(JsonEvent.of("result").withAll(median.row()).with("runs", median.runs()));
            }
        }
        return rows;
    }

    /** The distributions that are not empty, by field name and then by row label. */
    private Map<String, Map<String, Distribution>> distributions(List<R> rows) {
        Map<String, Map<String, Distribution>> fields = new LinkedHashMap<>();
        for (R row : rows) {
            String label = label(row) + (row.valid() ? "" : " (invalid)");
            RowFields.fields(row).forEach((name, value) -> {
                if (value instanceof Distribution times && times.count() > 0) {
                    Map<String, Distribution> field = fields.computeIfAbsent(name, key -> new LinkedHashMap<>());
                    field.put(field.containsKey(label) ? label + " #" + (field.size() + 1) : label, times);
                }
            });
        }
        return fields;
    }

    private List<String> describe(Plan<R> plan, Output output) {
        MachineInfo machine = MachineInfo.current();
        output.event(JsonEvent.of("machine").withAll(machine).with("command", typed()));
        return List.of(
                typed(),
                machine.cpu() + ", " + Formats.count(machine.cores(), "core") + ", " + machine.os() + ", "
                        + machine.jvm(),
                plan.conditions() + (runs == 1 ? "" : " Each figure is the median of up to " + runs + " runs."));
    }

    /** Whether any of the shared options was given. */
    final boolean hasOptions() {
        return quick || runs > 1 || files.isAsked();
    }

    /** The user's tick rate if they set one, and otherwise the benchmark's default. */
    static int tickRate(Settings settings, int usual) {
        return settings.isSet(Settings.TICK_RATE) ? settings.get(Settings.TICK_RATE) : usual;
    }

    static String yesOrNo(boolean valid) {
        return valid ? "yes" : "NO";
    }

    /** Prints one run's rows and stages. On a terminal it also shows how long the current stage has run. */
    private final class ProgressPrinter implements BenchProgress<R> {
        private final int run;
        private final RunMedians<R> medians;
        private final Invocation invocation;
        private String stage = "";
        private long stageNs;
        private long shownSeconds;

        ProgressPrinter(int run, RunMedians<R> medians, Invocation invocation) {
            this.run = run;
            this.medians = medians;
            this.invocation = invocation;
        }

        @Override
        public void onRow(R row) {
            medians.add(row);
            invocation
                    .output()
                    .event((runs == 1
                                    ? JsonEvent.of("result")
                                    : JsonEvent.of("run").with("run", run))
                            .withAll(row));
        }

        @Override
        public void onStage(String what) {
            stage = (runs == 1 ? "" : "run " + run + " of " + runs + ": ") + what;
            stageNs = System.nanoTime();
            shownSeconds = 0;
            invocation.output().stage(stage);
        }

        @Override
        public boolean isRepeat() {
            return run > 1;
        }

        @Override
        public boolean isCancelled() {
            long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - stageNs);
            if (!stage.isEmpty() && seconds > shownSeconds) {
                shownSeconds = seconds;
                invocation.output().progress(stage + " (" + seconds + " s)");
            }
            return invocation.isStopped();
        }
    }
}
