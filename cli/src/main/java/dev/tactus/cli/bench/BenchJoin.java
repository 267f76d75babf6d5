package dev.tactus.cli.bench;

import static java.util.Objects.requireNonNullElse;

import dev.tactus.bench.join.JoinBench;
import dev.tactus.bench.join.JoinBench.Case;
import dev.tactus.bench.join.JoinBench.Options;
import dev.tactus.bench.join.JoinBench.Row;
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

@Command(name = "join", description = "Time to join a large world, and what the other players feel of it.")
final class BenchJoin extends BenchmarkSubcommand<Row> {
    @Option(
            names = "--size",
            paramLabel = "BYTES",
            converter = OptionConverters.Bytes.class,
            description = "The incompressible state in every row, such as 16MiB.")
    private @Nullable Integer size;

    @Mixin
    private RowLinkOptions link;

    @Option(
            names = "--rate",
            paramLabel = "BITS",
            converter = OptionConverters.Rate.class,
            description = "The joiner's bits a second in every row, such as 1Mbit. 0 is no limit.")
    private @Nullable Long rate;

    @Option(
            names = "--players",
            paramLabel = "N",
            converter = OptionConverters.Count.class,
            description = "Players already in the match. Default: 8, or 4 with --quick.")
    private @Nullable Integer players;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "How long the others are measured before the join. Default: 15, or 2 with --quick.")
    private @Nullable Duration seconds;

    @Override
    Plan<Row> plan(Settings settings, Invocation invocation) {
        Options usual = quick ? Options.quick() : Options.full();
        List<Case> cases = usual.cases().stream()
                .map(each -> new Case(
                        requireNonNullElse(size, each.stateBytes()),
                        link.rttMs(each.rttMs()),
                        link.lossPercent(each.lossPercent()),
                        requireNonNullElse(rate, each.bitsPerSecond())))
                .distinct()
                .toList();
        Options options = new Options(
                tickRate(settings, usual.tickRate()),
                requireNonNullElse(players, usual.players()),
                cases,
                requireNonNullElse(seconds, usual.before()),
                settings.get(Settings.SEED).orElse(usual.seed()));
        return new Plan<>(
                Formats.count(options.players(), "other player") + ", " + options.tickRate() + " ticks a second.",
                progress -> JoinBench.run(options, progress));
    }

    @Override
    TextTable table(List<Row> rows) {
        TextTable table = new TextTable(
                "state MiB", "round trip ms", "loss", "link", "join s", "others' p99 ms before", "during", "valid");
        for (Row row : rows) {
            table.row(
                    Formats.mebibytes(row.stateBytes(), 1),
                    row.rttMs(),
                    Formats.brief(row.lossPercent()) + "%",
                    Formats.rate(row.bitsPerSecond()),
                    Formats.decimal(row.seconds(), 2),
                    Formats.decimal(row.othersBeforeMs().p99(), 1),
                    Formats.decimal(row.othersDuringMs().p99(), 1),
                    yesOrNo(row.valid()));
        }
        return table;
    }

    @Override
    String label(Row row) {
        return Formats.mebibytes(row.stateBytes(), 1) + " MiB, " + row.rttMs() + " ms, "
                + Formats.brief(row.lossPercent()) + "%, " + Formats.rate(row.bitsPerSecond());
    }
}
