package dev.tactus.cli.bench;

import dev.tactus.bench.relay.RelayBench;
import dev.tactus.bench.relay.RelayBench.Options;
import dev.tactus.bench.relay.RelayBench.Row;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Settings;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "relay", description = "What a relay adds to a datagram and to a join, and what many players cost it.")
final class BenchRelay extends BenchmarkSubcommand<Row> {
    @Option(
            names = "--players",
            paramLabel = "N",
            converter = OptionConverters.Count.class,
            description = "The size of the crowd. Default: 500.")
    private int players = 500;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "The time of each path in a row. Default: 10, or 2 with --quick.")
    private @Nullable Duration seconds;

    @Override
    Plan<Row> plan(Settings settings, Invocation invocation) {
        Options options = new Options(
                tickRate(settings, 60),
                players,
                Duration.ofSeconds(quick ? 1 : 3),
                seconds == null ? Duration.ofSeconds(quick ? 2 : 10) : seconds,
                quick ? 3 : 9);
        return new Plan<>(
                "On loopback. Each player sends and gets " + options.tickRate()
                        + " datagrams a second, and times are one way. A join has a round trip of 100 ms.",
                progress -> RelayBench.run(options, progress));
    }

    @Override
    TextTable table(List<Row> rows) {
        TextTable table = new TextTable(
                "row",
                "players",
                "direct p50 ms",
                "relayed p50 ms",
                "added ms",
                "added round trips",
                "datagrams a second",
                "CPU %",
                "bytes allocated for each",
                "valid");
        for (Row row : rows) {
            table.row(
                    row.name(),
                    row.players(),
                    Formats.decimal(row.directMs().p50(), 3),
                    Formats.decimal(row.relayedMs().p50(), 3),
                    Formats.decimal(row.addedMs(), 3),
                    figure(row.addedRoundTrips(), 2),
                    figure(row.datagramsPerSecond(), 0),
                    figure(row.cpuPercent(), 0),
                    figure(row.allocatedBytesPerDatagram(), 2),
                    yesOrNo(row.valid()));
        }
        return table;
    }

    private static String figure(@Nullable Double value, int places) {
        return value == null ? "" : Formats.decimal(value, places);
    }
}
