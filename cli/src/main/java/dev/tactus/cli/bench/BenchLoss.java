package dev.tactus.cli.bench;

import static java.util.Objects.requireNonNullElse;

import dev.tactus.bench.loss.LossBench;
import dev.tactus.bench.loss.LossBench.Case;
import dev.tactus.bench.loss.LossBench.Options;
import dev.tactus.bench.loss.LossBench.Row;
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

@Command(name = "loss", description = "Latency and bandwidth on lossy links, beside reliable Aeron streams.")
final class BenchLoss extends BenchmarkSubcommand<Row> {
    @Option(
            names = "--players",
            paramLabel = "N",
            converter = OptionConverters.Count.class,
            description = "Players in every row.")
    private @Nullable Integer players;

    @Mixin
    private RowLinkOptions link;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "Measured time for each row.")
    private @Nullable Duration seconds;

    @Option(
            names = "--contenders",
            paramLabel = "NAME",
            split = ",",
            description = "Which to run. Default: tactus,aeron-reliable.")
    private @Nullable List<String> contenders;

    @Override
    Plan<Row> plan(Settings settings, Invocation invocation) {
        Options usual = quick ? Options.quick() : Options.full();
        List<Case> cases = usual.cases().stream()
                .map(each -> new Case(
                        requireNonNullElse(players, each.players()),
                        link.rttMs(each.rttMs()),
                        link.lossPercent(each.lossPercent())))
                .distinct()
                .toList();
        Options options = new Options(
                tickRate(settings, usual.tickRate()),
                cases,
                usual.warmUp(),
                requireNonNullElse(seconds, usual.duration()),
                settings.get(Settings.SEED).orElse(usual.seed()));
        List<String> chosen = LossBench.check(requireNonNullElse(contenders, LossBench.CONTENDERS));
        return new Plan<>(
                options.tickRate() + " ticks a second. Times are in milliseconds, and traffic in kB/s for one client.",
                progress -> LossBench.run(options, chosen, progress));
    }

    @Override
    TextTable table(List<Row> rows) {
        TextTable table = new TextTable(
                "contender", "players", "round trip", "loss", "latency p50", "p99", "max", "down", "up", "valid");
        for (Row row : rows) {
            table.row(
                    row.contender(),
                    row.players(),
                    row.rttMs(),
                    Formats.brief(row.lossPercent()) + "%",
                    Formats.decimal(row.latencyMs().p50(), 1),
                    Formats.decimal(row.latencyMs().p99(), 1),
                    Formats.decimal(row.latencyMs().max(), 1),
                    Formats.decimal(row.downBytesPerSecond() / 1e3, 1),
                    Formats.decimal(row.upBytesPerSecond() / 1e3, 1),
                    yesOrNo(row.valid()));
        }
        return table;
    }

    @Override
    String label(Row row) {
        return row.contender() + ", " + Formats.count(row.players(), "player") + ", " + row.rttMs() + " ms, "
                + Formats.brief(row.lossPercent()) + "%";
    }

    @Override
    String problem(Row row) {
        return label(row) + " loss: " + row.problem();
    }

    /**
     * Reliable Aeron streams are expected to collapse under heavy loss, so only an invalid Tactus row fails the
     * command.
     */
    @Override
    boolean fails(Row row) {
        return !row.valid() && row.contender().equals("tactus");
    }
}
