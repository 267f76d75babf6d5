package dev.tactus.cli.bench;

import dev.tactus.bench.migration.MigrationBench;
import dev.tactus.bench.migration.MigrationBench.Row;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Settings;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "migration",
        description = "How long play stands still when the host quits or is killed, with a JVM for each peer.")
final class BenchMigration extends BenchmarkSubcommand<Row> {
    @Option(names = "--players", paramLabel = "N", description = "Players who stay when a host goes. Default: 3.")
    private @Nullable Integer players;

    @Option(
            names = "--rtt",
            paramLabel = "MS",
            description = "The round trip between two peers through the relay. Default: 50.")
    private int rttMs = 50;

    @Option(names = "--losses", paramLabel = "N", description = "Hosts that go for each row. Default: 5.")
    private @Nullable Integer losses;

    @Override
    Plan<Row> plan(Settings settings, Invocation invocation) {
        MigrationBench.Options options = new MigrationBench.Options(
                tickRate(settings, 60),
                Objects.requireNonNullElse(players, quick ? 2 : 3),
                rttMs,
                Objects.requireNonNullElse(losses, quick ? 1 : 5));
        return new Plan<>(
                Formats.count(options.players(), "player") + " at " + options.tickRate()
                        + " ticks a second. By address they are on loopback, and through the relay " + rttMs
                        + " ms apart. Times are in ms.",
                progress -> MigrationBench.run(options, progress));
    }

    @Override
    TextTable table(List<Row> rows) {
        TextTable table =
                new TextTable("path", "host", "losses", "gap p50", "gap max", "command max", "target", "met", "valid");
        for (Row row : rows) {
            table.row(
                    row.path(),
                    row.host(),
                    row.gapMs().count(),
                    Formats.decimal(row.gapMs().p50(), 0),
                    Formats.decimal(row.gapMs().max(), 0),
                    Formats.decimal(row.commandMs().max(), 0),
                    row.targetMs(),
                    yesOrNo(row.gapMs().count() > 0 && row.gapMs().max() <= row.targetMs()),
                    yesOrNo(row.valid()));
        }
        return table;
    }
}
