package dev.tactus.cli.bench;

import static java.util.Objects.requireNonNullElse;

import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.process.CpuPinning;
import dev.tactus.bench.scale.ScaleBench;
import dev.tactus.bench.scale.ScaleBench.Case;
import dev.tactus.bench.scale.ScaleBench.Options;
import dev.tactus.bench.scale.ScaleBench.Row;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "scale", description = "What a server spends on many players and rooms, beside a bare UDP loop.")
final class BenchScale extends BenchmarkSubcommand<Row> {
    private static final List<String> CONTENDERS = List.of("tactus", "udp");
    private static final Duration MAX_COMPILER_WAIT = Duration.ofSeconds(60);
    private static final double COLD_PERCENT = 10;

    @Option(
            names = "--players",
            paramLabel = "N",
            split = ",",
            converter = OptionConverters.Count.class,
            description = "Players in all, such as 64,256. Default: 16, 64, 256, 32 rooms of 8, then towards 1000.")
    private @Nullable List<Integer> players;

    @Option(
            names = "--rooms",
            paramLabel = "N",
            converter = OptionConverters.Count.class,
            description = "Rooms that share the players. Without --players, each has 8.")
    private @Nullable Integer rooms;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "Measured time for each row. Default: 15, or 1.2 with --quick.")
    private @Nullable Duration seconds;

    @Option(
            names = "--warm-up",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "Time between the last join and each row. Default: until the compilers are quiet.")
    private @Nullable Duration warmUp;

    @Option(
            names = "--contenders",
            paramLabel = "NAME",
            split = ",",
            description = "With tactus alone, the floor is left out. Default: tactus,udp.")
    private @Nullable List<String> contenders;

    @Option(names = "--no-ramp", description = "Ends after the usual sizes, as --quick does.")
    private boolean noRamp;

    @Mixin
    private LinkEmulatorOptions link;

    @Mixin
    private ServerJvmOption serverJvm;

    @Override
    Plan<Row> plan(Settings settings, Invocation invocation) {
        List<String> chosen = requireNonNullElse(contenders, CONTENDERS);
        if (!chosen.contains("tactus") || !CONTENDERS.containsAll(chosen)) {
            throw new IllegalArgumentException(
                    "--contenders takes tactus or tactus,udp here, since the floor copies Tactus's traffic.");
        }
        Options options = new Options(
                tickRate(settings, 60),
                cases(),
                ramp(),
                chosen.contains("udp"),
                link.conditions(),
                requireNonNullElse(warmUp, Duration.ofMillis(quick ? 500 : 3000)),
                quick || warmUp != null ? Duration.ZERO : MAX_COMPILER_WAIT,
                requireNonNullElse(seconds, Duration.ofMillis(quick ? 1200 : 15_000)),
                CpuPinning.here(),
                serverJvm.options(),
                settings.get(Settings.SEED).orElse(1L));
        return new Plan<>(
                options.tickRate() + " ticks a second, " + LinkEmulatorOptions.describe(options.link()) + ". "
                        + options.pinning().describe() + " Times are in milliseconds.",
                progress -> ScaleBench.run(options, progress));
    }

    @Override
    TextTable table(List<Row> rows) {
        TextTable table = new TextTable(
                "contender",
                "rooms",
                "players",
                "CPU/tick",
                "late p50",
                "p99",
                "fan-out p50",
                "p99",
                "MiB/player",
                "load CPU",
                "valid");
        rows.stream()
                .sorted(Comparator.comparingInt(Row::players).thenComparingInt(Row::rooms))
                .forEach(row -> table.row(
                        row.contender(),
                        row.rooms(),
                        row.players(),
                        Formats.decimal(row.cpuUsPerTick() / 1e3, 2),
                        Formats.decimal(row.tickLatenessMs().p50(), 2),
                        Formats.decimal(row.tickLatenessMs().p99(), 2),
                        Formats.decimal(row.fanOutMs().p50(), 2),
                        Formats.decimal(row.fanOutMs().p99(), 2),
                        Formats.mebibytes(row.bytesPerPlayer(), 2),
                        Formats.decimal(row.loadCpuPercent(), 0) + "%",
                        yesOrNo(row.valid())));
        return table;
    }

    @Override
    List<String> conclude(List<Row> rows, Output output) {
        List<String> sentences = new ArrayList<>();
        List<Row> tactus =
                rows.stream().filter(row -> row.contender().equals("tactus")).toList();
        for (Row row : tactus) {
            rows.stream()
                    .filter(bareUdp ->
                            bareUdp.contender().equals("udp") && bareUdp.size().equals(row.size()))
                    .filter(bareUdp -> bareUdp.valid() && row.valid())
                    .forEach(bareUdp -> sentences.add(compare(row, bareUdp)));
        }
        if (rows.stream().anyMatch(row -> row.compilerCpuPercent() > COLD_PERCENT)) {
            sentences.add(
                    "The server was still compiling, which makes ticks late. Warm up for longer to quote figures.");
        }
        if (tactus.stream().anyMatch(this::isRamp)) {
            boolean wasBusy = tactus.stream().anyMatch(row -> isRamp(row) && RowProblems.hasBusy(row.problem()));
            sentences.add(wasBusy ? "The machine was busy, so the ramp shows no limit." : limit(tactus, output));
        }
        return sentences;
    }

    @Override
    String label(Row row) {
        return row.contender() + ", " + row.size().describe();
    }

    /** The ramp is meant to end in an invalid row. That fails the command only after a desync or on a busy machine. */
    @Override
    boolean fails(Row row) {
        return !row.valid()
                && (!isRamp(row) || RowProblems.hasDesync(row.problem()) || RowProblems.hasBusy(row.problem()));
    }

    private boolean isRamp(Row row) {
        return ramp().contains(row.size());
    }

    private List<Case> ramp() {
        return quick || noRamp || players != null || rooms != null ? List.of() : ScaleBench.RAMP;
    }

    private List<Case> cases() {
        if (players == null) {
            return rooms == null ? ScaleBench.USUAL : List.of(new Case(rooms, 8 * rooms));
        }
        int shared = requireNonNullElse(rooms, 1);
        return players.stream().distinct().map(count -> new Case(shared, count)).toList();
    }

    private static String compare(Row row, Row bareUdp) {
        return row.size().describe() + ": " + Formats.decimal(row.cpuUsPerTick() / bareUdp.cpuUsPerTick(), 2)
                + " times the floor's CPU, and "
                + Formats.decimal(row.fanOutMs().p50() / bareUdp.fanOutMs().p50(), 2) + " times its median fan-out.";
    }

    private String limit(List<Row> tactus, Output output) {
        Optional<Row> firstFailed =
                tactus.stream().filter(row -> isRamp(row) && !row.valid()).min(Comparator.comparingInt(Row::players));
        int held = tactus.stream()
                .filter(row -> row.valid() && row.rooms() == 1)
                .mapToInt(Row::players)
                .filter(count -> count < firstFailed.map(Row::players).orElse(Integer.MAX_VALUE))
                .max()
                .orElse(0);
        JsonEvent line = JsonEvent.of("limit").with("heldPlayers", held);
        firstFailed.ifPresent(row -> line.with("failedPlayers", row.players()).with("gaveOut", row.gaveOut()));
        output.event(line);
        return "One room held " + Formats.count(held, "player") + ". "
                + firstFailed
                        .map(row -> "At " + row.players() + ", the side that gave out first: " + row.gaveOut() + ".")
                        .orElse("Neither side gave out.");
    }
}
