package dev.tactus.cli.bench;

import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.micro.MicroBench;
import dev.tactus.bench.micro.MicroBench.Options;
import dev.tactus.bench.micro.MicroBench.Row;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "micro", description = "Time and allocation on the hot path, by JMH. It fails if the engine allocates.")
final class BenchMicro extends BenchmarkSubcommand<Row> {
    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "The --json output of an earlier run. A slowdown fails.")
    private @Nullable Path baseline;

    @Option(
            names = "--max-slowdown",
            paramLabel = "PERCENT",
            converter = OptionConverters.Percent.class,
            description = "The slowdown that is still accepted. Default: ${DEFAULT-VALUE}.")
    private double maxSlowdown = MicroBench.DEFAULT_MAX_SLOWDOWN_PERCENT;

    @Override
    Plan<Row> plan(Settings settings, Invocation invocation) {
        Options options = new Options(quick, Optional.ofNullable(baseline).map(invocation::resolve), maxSlowdown);
        return new Plan<>("Figures are for one operation.", progress -> MicroBench.run(options, progress));
    }

    /** CI runs this to find allocation, which a busy machine does not change. */
    @Override
    boolean fails(Row row) {
        return !RowProblems.withoutBusy(row.problem()).isEmpty();
    }

    @Override
    TextTable table(List<Row> rows) {
        TextTable table =
                new TextTable("name", "ns", "bytes allocated", "by the cipher", "bytes encoded", "slowdown", "valid");
        for (Row row : rows) {
            Double slowdown = row.slowdownPercent();
            table.row(
                    row.name(),
                    Formats.decimal(row.nsPerOp(), 1),
                    Formats.decimal(row.bytesPerOp(), 1),
                    Formats.decimal(row.cipherBytesPerOp(), 0),
                    Objects.toString(row.encodedBytes(), "-"),
                    slowdown == null ? "-" : Formats.decimal(slowdown, 1) + "%",
                    yesOrNo(row.valid()));
        }
        return table;
    }
}
