package dev.tactus.cli.bench;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.tactus.bench.emulator.LossBursts;
import dev.tactus.bench.harness.FrameLoop;
import dev.tactus.bench.loss.LossBench;
import dev.tactus.bench.loss.LossBench.Case;
import dev.tactus.bench.loss.LossBench.Options;
import dev.tactus.bench.loss.LossBench.Row;
import dev.tactus.cli.command.BurstOptions;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "loss",
        description = "Latency and bandwidth on lossy links, beside reliable Aeron streams.",
        footer = "%n--loss and --burst-loss each replace both kinds of loss, so give both to have both.")
final class BenchLoss extends BenchmarkSubcommand<Row> {
    @Option(
            names = "--players",
            paramLabel = "N",
            converter = OptionConverters.Count.class,
            description = "Players in every row.")
    private @Nullable Integer players;

    @Mixin
    private RowLinkOptions link;

    @Mixin
    private BurstOptions bursts;

    @Mixin
    private FpsOption fps;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "Measured time for each row. Default: 30, or less with --quick or --fps.")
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
        if (fps.isSet()) {
            usual = Options.withFrames(fps.value(), quick);
        }
        // Either kind of loss replaces both kinds, so that a row has only the loss that was asked for.
        Optional<LossBursts> asked = bursts.bursts();
        List<Case> cases = usual.cases().stream()
                .map(each -> new Case(
                        requireNonNullElse(players, each.players()),
                        link.rttMs(each.rttMs()),
                        link.lossPercent(asked.isPresent() ? 0 : each.lossPercent()),
                        asked.orElse(link.hasLoss() ? LossBursts.NONE : each.bursts())))
                .distinct()
                .toList();
        Options options = new Options(
                tickRate(settings, usual.tickRate()),
                cases,
                usual.warmUp(),
                requireNonNullElse(seconds, usual.duration()),
                settings.get(Settings.SEED).orElse(usual.seed()),
                fps.value());
        List<String> chosen = LossBench.check(requireNonNullElse(contenders, LossBench.CONTENDERS));
        return new Plan<>(
                options.tickRate() + " ticks a second" + fps.suffix()
                        + ". Times are in milliseconds, and traffic in kB/s for one client.",
                progress -> LossBench.run(options, chosen, progress));
    }

    @Override
    TextTable table(List<Row> rows) {
        TextTable table = new TextTable(
                "contender", "players", "round trip", "loss", "latency p50", "p99", "max", "down", "up", "valid");
        for (Row row : rows) {
            table.row(
                    row.contender() + (row.loop() == null ? "" : ", " + row.loop()),
                    row.players(),
                    row.rttMs(),
                    loss(row),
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
    List<String> conclude(List<Row> rows, Output output) {
        List<String> lines = new ArrayList<>();
        rows.stream()
                .filter(row -> row.burstLossPercent() > 0)
                .findAny()
                .ifPresent(row -> lines.add("in bursts     Everything is lost for that share of the time, "
                        + Formats.brief(row.burstLengthMs()) + " ms at once on average."));
        if (fps.isSet() && !rows.isEmpty()) {
            lines.addAll(FpsOption.legend());
            lines.add("");
            rows.stream()
                    .collect(groupingBy(Row::contender, LinkedHashMap::new, toList()))
                    .forEach((contender, own) -> lines.add(compareLoops(contender, own, output)));
        }
        return lines;
    }

    /** Averages one contender's p50 over the round trips, in each loop. */
    private String compareLoops(String contender, List<Row> rows, Output output) {
        List<Row> free = inLoop(rows, FrameLoop.FREE_RUNNING);
        List<Row> paced = inLoop(rows, FrameLoop.AWAIT_FRAME);
        if (free.size() != paced.size() || !rows.stream().allMatch(Row::valid)) {
            return contender + ": the loops are not compared, as a row is invalid or missing.";
        }
        double freeMs = meanP50(free);
        double pacedMs = meanP50(paced);
        output.event(JsonEvent.of("comparison")
                .with("contender", contender)
                .with("fps", fps.value())
                .with("freeRunningMs", freeMs)
                .with("awaitFrameMs", pacedMs));
        return contender + ": p50" + (free.size() == 1 ? "" : ", averaged over the round trips,") + " is "
                + FpsOption.compare(freeMs, pacedMs) + ".";
    }

    private static List<Row> inLoop(List<Row> rows, String loop) {
        return rows.stream().filter(row -> loop.equals(row.loop())).toList();
    }

    private static double meanP50(List<Row> rows) {
        return rows.stream().mapToDouble(row -> row.latencyMs().p50()).average().orElseThrow();
    }

    private static String loss(Row row) {
        String single = Formats.brief(row.lossPercent()) + "%";
        if (row.burstLossPercent() == 0) {
            return single;
        }
        return (row.lossPercent() == 0 ? "" : single + " + ") + Formats.brief(row.burstLossPercent()) + "% in bursts";
    }

    @Override
    String label(Row row) {
        return row.contender() + (row.loop() == null ? "" : ", " + row.loop()) + ", "
                + Formats.count(row.players(), "player") + ", " + row.rttMs() + " ms, " + loss(row);
    }

    @Override
    String problem(Row row) {
        return label(row) + (row.burstLossPercent() == 0 ? " loss: " : ": ") + row.problem();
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
