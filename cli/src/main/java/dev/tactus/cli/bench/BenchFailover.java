package dev.tactus.cli.bench;

import static java.util.Objects.requireNonNullElse;

import dev.tactus.bench.failover.FailoverBench;
import dev.tactus.bench.failover.FailoverBench.Row;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Settings;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "failover",
        description =
                "What standbys cost, and the gap when a server is killed. It starts three servers and three etcd nodes.")
final class BenchFailover extends BenchmarkSubcommand<Row> {
    @Option(
            names = "--kills",
            paramLabel = "N",
            description = "How often the primary is killed, while every command is audited. Default: 5.")
    private @Nullable Integer kills;

    @Option(names = "--moves", paramLabel = "N", description = "How often the room is moved. Default: 10.")
    private @Nullable Integer moves;

    @Option(names = "--rtt", paramLabel = "MS", description = "The players' round trip at those. Default: 50.")
    private int rttMs = 50;

    @Option(names = "--rooms", paramLabel = "N", description = "Rooms in steady play; 0 leaves that out. Default: 6.")
    private @Nullable Integer rooms;

    @Option(
            names = "--players",
            paramLabel = "N",
            converter = OptionConverters.Count.class,
            description = "Players in each room. Default: 8.")
    private int players = 8;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "How long steady play is measured, after as long a warm-up. Default: 30.")
    private @Nullable Duration seconds;

    @Mixin
    private ServerJvmOption serverJvm;

    @Override
    Plan<Row> plan(Settings settings, Invocation invocation) {
        Duration length = requireNonNullElse(seconds, Duration.ofSeconds(quick ? 3 : 30));
        FailoverBench.Options options = new FailoverBench.Options(
                tickRate(settings, 60),
                requireNonNullElse(rooms, quick ? 3 : 6),
                players,
                rttMs,
                requireNonNullElse(moves, quick ? 2 : 10),
                requireNonNullElse(kills, quick ? 1 : 5),
                length,
                length,
                Duration.ofMillis(quick ? 300 : 1500),
                serverJvm.options());
        return new Plan<>(
                Formats.count(options.rooms(), "room") + " of " + Formats.count(players, "player") + " at "
                        + options.tickRate() + " ticks a second. Moves and kills are at a round trip of " + rttMs
                        + " ms.",
                progress -> FailoverBench.run(options, progress));
    }

    @Override
    TextTable table(List<Row> rows) {
        TextTable table = new TextTable("measure", "value", "unit", "target", "met", "samples", "valid");
        for (Row row : rows) {
            boolean hasTarget = !Double.isNaN(row.target());
            table.row(
                    row.measure(),
                    Formats.decimal(row.value(), row.value() < 100 ? 2 : 0),
                    row.unit(),
                    hasTarget ? Formats.decimal(row.target(), row.target() < 100 ? 1 : 0) : "",
                    hasTarget ? yesOrNo(row.value() <= row.target()) : "",
                    row.samples(),
                    yesOrNo(row.valid()));
        }
        return table;
    }

    @Override
    String label(Row row) {
        return row.measure();
    }

    /** The audit holds on a busy machine too. */
    @Override
    boolean isTimed(Row row) {
        return !row.unit().isEmpty();
    }
}
