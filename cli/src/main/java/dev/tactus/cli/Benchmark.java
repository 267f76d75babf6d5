package dev.tactus.cli;

import dev.tactus.bench.Machine;
import dev.tactus.bench.Progress;
import dev.tactus.cli.output.Line;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.Table;
import dev.tactus.cli.output.Text;
import dev.tactus.config.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/**
 * What the benchmarks share: each row as JSON when it comes, or a table at the end.
 *
 * @param <R> a row, whose components are the JSON fields
 */
abstract class Benchmark<R extends Record> extends Subcommand {
    @Option(names = "--quick", description = "A short run, under 45 s, with rougher figures.")
    boolean quick;

    /**
     * A run whose options have been checked.
     *
     * @param conditions what every row has in common, for people
     */
    record Plan<R>(String conditions, Consumer<Progress<R>> run) {}

    abstract Plan<R> plan(Settings settings, Invocation invocation);

    abstract Table table(List<R> rows);

    /** Which row is invalid and why, or the empty string. */
    abstract String problem(R row);

    /** Whether this row makes the command fail. */
    boolean fails(R row) {
        return !problem(row).isEmpty();
    }

    @Override
    final boolean run(Settings settings, Invocation invocation) {
        Plan<R> plan = plan(settings, invocation);
        Output output = invocation.output();
        List<R> rows = new ArrayList<>();
        plan.run().accept(new Progress<>() {
            @Override
            public void onRow(R row) {
                rows.add(row);
                output.event(Line.of("result").withAll(row));
            }

            @Override
            public void onStage(String what) {
                output.stage(what);
            }

            @Override
            public boolean isCancelled() {
                return invocation.isStopped();
            }
        });
        describe(plan, output);
        output.say("");
        output.say(table(rows));
        rows.stream().map(this::problem).filter(problem -> !problem.isEmpty()).forEach(output::problem);
        return rows.stream().noneMatch(this::fails);
    }

    private void describe(Plan<R> plan, Output output) {
        Machine machine = Machine.current();
        output.event(Line.of("machine").withAll(machine).with("command", typed()));
        output.say(typed());
        output.say(machine.cpu() + ", " + Text.count(machine.cores(), "core") + ", " + machine.os() + ", "
                + machine.jvm());
        output.say(plan.conditions());
    }

    /** A benchmark has a tick rate of its own, unless the user chose one. */
    static int tickRate(Settings settings, int usual) {
        return settings.isSet(Settings.TICK_RATE) ? settings.get(Settings.TICK_RATE) : usual;
    }

    static String yesOrNo(boolean valid) {
        return valid ? "yes" : "NO";
    }
}
