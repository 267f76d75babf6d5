package dev.tactus.cli.bench;

import static java.util.Objects.requireNonNullElse;

import dev.tactus.bench.Distribution;
import dev.tactus.bench.files.FilesBench;
import dev.tactus.bench.files.FilesBench.Options;
import dev.tactus.bench.files.FilesBench.Row;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "files",
        description = "A replay's size and seek times, and what autosaving a large world costs the ticks.")
final class BenchFiles extends BenchmarkSubcommand<Row> {
    @Option(
            names = "--size",
            paramLabel = "BYTES",
            converter = OptionConverters.Bytes.class,
            description = "The incompressible state that is saved. Default: 16MiB.")
    private @Nullable Integer size;

    @Option(
            names = "--players",
            paramLabel = "N",
            converter = OptionConverters.Count.class,
            description = "Bots. Default: 8.")
    private @Nullable Integer players;

    @Option(
            names = "--directory",
            paramLabel = "DIR",
            description = "Picks the disk for its temporary files. Default: the system's.")
    private Path directory = Path.of(System.getProperty("java.io.tmpdir"));

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "How long each server is measured. Default: 30, or 4 with --quick.")
    private @Nullable Duration seconds;

    @Override
    Plan<Row> plan(Settings settings, Invocation invocation) {
        Path place = invocation.resolve(directory);
        Options usual = quick ? Options.quick(place) : Options.full(place);
        Options options = new Options(
                tickRate(settings, usual.tickRate()),
                requireNonNullElse(players, usual.players()),
                usual.recorded(),
                usual.seeks(),
                requireNonNullElse(size, usual.stateBytes()),
                requireNonNullElse(seconds, usual.served()),
                place,
                settings.get(Settings.SEED).orElse(usual.seed()));
        return new Plan<>(
                Formats.count(options.players(), "player") + ", " + options.tickRate() + " ticks a second.",
                progress -> FilesBench.run(options, progress));
    }

    @Override
    TextTable table(List<Row> rows) {
        TextTable table = new TextTable("row", "figure", "valid", "result");
        for (Row row : rows) {
            figures(row).forEach((figure, result) -> table.row(row.name(), figure, yesOrNo(row.valid()), result));
        }
        return table;
    }

    private static Map<String, String> figures(Row row) {
        Map<String, String> figures = new LinkedHashMap<>();
        String length = " in " + Formats.decimal(row.seconds(), 0) + " s";
        if (row.bytes() != null && row.bytesPerHour() != null && row.openMs() != null) {
            figures.put("size", megabytes(row.bytes()) + length + ", " + megabytes(row.bytesPerHour()) + " an hour");
            figures.put("opening", Formats.decimal(row.openMs(), 1) + " ms");
        }
        if (row.saves() != null && row.stateBytes() != null) {
            figures.put("saves", row.saves() + " of " + Formats.mebibytes(row.stateBytes(), 1) + " MiB" + length);
        }
        addTimes(figures, "seek forwards", row.seekForwardMs());
        addTimes(figures, "seek backwards", row.seekBackwardMs());
        addTimes(figures, "tick lateness", row.tickLatenessMs());
        addTimes(figures, "input latency", row.latencyMs());
        return figures;
    }

    private static void addTimes(Map<String, String> figures, String name, @Nullable Distribution timesMs) {
        if (timesMs != null) {
            figures.put(name, Formats.millis(timesMs));
        }
    }

    private static String megabytes(long bytes) {
        return Formats.decimal(bytes / 1e6, 2) + " MB";
    }
}
