package dev.tactus.cli.bench;

import static java.util.Objects.requireNonNullElse;

import dev.tactus.bench.process.CpuPinning;
import dev.tactus.bench.report.LineChart;
import dev.tactus.bench.soak.LeakGauge;
import dev.tactus.bench.soak.SoakBench;
import dev.tactus.bench.soak.SoakBench.Options;
import dev.tactus.bench.soak.SoakBench.Row;
import dev.tactus.bench.soak.SoakBench.Sample;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "soak",
        description = "Whether a server's memory, threads and files stay flat while players come and go.")
final class BenchSoak extends BenchmarkSubcommand<Row> {
    private static final double MIB = 1 << 20;

    /** The samples of the latest run, for the plots. */
    private final List<Sample> samples = new ArrayList<>();

    @Option(
            names = "--players",
            paramLabel = "N",
            converter = OptionConverters.Count.class,
            description = "Players in all. Default: 64.")
    private int players = 64;

    @Option(
            names = "--rooms",
            paramLabel = "N",
            converter = OptionConverters.Count.class,
            description = "Rooms that share the players. Default: 1.")
    private int rooms = 1;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "How long, such as 2h. Default: 15m, or 30 with --quick.")
    private @Nullable Duration seconds;

    @Mixin
    private LinkEmulatorOptions link;

    @Mixin
    private ServerJvmOption serverJvm;

    @Override
    Plan<Row> plan(Settings settings, Invocation invocation) {
        Options options = new Options(
                tickRate(settings, 60),
                rooms,
                players,
                link.conditions(),
                requireNonNullElse(seconds, Duration.ofSeconds(quick ? 30 : 900)),
                CpuPinning.here(),
                serverJvm.options(),
                settings.get(Settings.SEED).orElse(1L));
        return new Plan<>(
                "Arena with " + Formats.count(players, "player") + " in " + Formats.count(rooms, "room") + " for "
                        + options.duration().toSeconds() + " s, " + options.tickRate() + " ticks a second, "
                        + LinkEmulatorOptions.describe(options.link()) + ". Leaving and joining: "
                        + Formats.brief(options.leavesPerSecond()) + " a second.",
                progress -> {
                    samples.clear();
                    SoakBench.run(options, sample -> note(sample, invocation.output()), progress);
                });
    }

    /** Only the match's row has times. The others count memory, threads and files. */
    @Override
    boolean isTimed(Row row) {
        return row.latencyMs() != null;
    }

    @Override
    TextTable table(List<Row> rows) {
        TextTable table =
                new TextTable("server's", "unit", "second quarter", "last quarter", "growth", "allowed", "flat");
        for (LeakGauge gauge : LeakGauge.ALL) {
            for (Row row : rows) {
                if (row.name().equals(gauge.name()) && row.early() != null && row.late() != null) {
                    table.row(
                            row.name(),
                            gauge.inBytes() ? "MiB" : "",
                            show(gauge, row.early()),
                            show(gauge, row.late()),
                            show(gauge, row.late() - row.early()),
                            show(gauge, gauge.allowed()),
                            yesOrNo(row.valid()));
                }
            }
        }
        return table;
    }

    @Override
    List<String> conclude(List<Row> rows, Output output) {
        List<String> sentences = new ArrayList<>();
        for (Row row : rows) {
            if (row.joins() != null && row.latencyMs() != null) {
                sentences.add(Formats.count(row.joins(), "newcomer") + " joined"
                        + (row.valid() ? ", with no desync and no lost input" : "") + ". Input latency: "
                        + Formats.millis(row.latencyMs()) + ".");
            }
        }
        return sentences;
    }

    @Override
    List<LineChart> charts(List<Row> rows) {
        return LeakGauge.ALL.stream()
                .filter(gauge -> !samples.isEmpty() && gauge.isKnown(samples))
                .map(this::chart)
                .toList();
    }

    private void note(Sample sample, Output output) {
        samples.add(sample);
        output.event(JsonEvent.of("sample").with("seconds", sample.seconds()).withAll(sample.footprint()));
    }

    private LineChart chart(LeakGauge gauge) {
        List<LineChart.Point> points = samples.stream()
                .map(sample -> new LineChart.Point(
                        sample.seconds(), gauge.figure().applyAsLong(sample.footprint()) / (gauge.inBytes() ? MIB : 1)))
                .toList();
        return LineChart.overTime(gauge.name(), gauge.inBytes() ? "MiB" : "count", points);
    }

    private static String show(LeakGauge gauge, long value) {
        return gauge.inBytes() ? Formats.mebibytes(value, 2) : Long.toString(value);
    }
}
