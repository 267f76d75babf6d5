package dev.tactus.cli.bench;

import dev.tactus.bench.signals.SignalBench;
import dev.tactus.bench.signals.SignalBench.Options;
import dev.tactus.bench.signals.SignalBench.Row;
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

@Command(name = "signals", description = "The bytes that cursors take, sent to those in view and to everybody.")
final class BenchSignals extends BenchmarkSubcommand<Row> {
    @Option(
            names = "--players",
            paramLabel = "N",
            converter = OptionConverters.Count.class,
            description = "Players in the match. Default: 64.")
    private int players = 64;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "The simulated time of each match. Default: 20, or 3 with --quick.")
    private @Nullable Duration seconds;

    @Override
    Plan<Row> plan(Settings settings, Invocation invocation) {
        Duration duration = seconds == null ? Duration.ofSeconds(quick ? 3 : 20) : seconds;
        Options options = new Options(
                players,
                settings.get(Settings.TICK_RATE),
                duration,
                settings.get(Settings.SEED).orElse(1L));
        return new Plan<>(
                "Arena on the simulated network, " + options.tickRate()
                        + " ticks a second. Figures are for one client.",
                progress -> SignalBench.run(options, progress));
    }

    /** This benchmark counts bytes on virtual time, so a busy machine does not affect it. */
    @Override
    boolean isTimed(Row row) {
        return false;
    }

    @Override
    TextTable table(List<Row> rows) {
        TextTable table = new TextTable("audience", "players", "signal bytes a second", "signals a second", "valid");
        for (Row row : rows) {
            table.row(
                    row.audience(),
                    row.players(),
                    Formats.decimal(row.signalBytesPerSecond(), 0),
                    Formats.decimal(row.signalsPerSecond(), 0),
                    yesOrNo(row.valid()));
        }
        return table;
    }
}
