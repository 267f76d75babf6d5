package dev.tactus.cli.bench;

import static java.util.Objects.requireNonNullElse;

import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.harness.FrameLoop;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.tune.TickRateRule;
import dev.tactus.bench.tune.TuneBench;
import dev.tactus.bench.tune.TuneBench.Options;
import dev.tactus.bench.tune.TuneBench.Row;
import dev.tactus.cli.command.GameOption;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.command.SettingsSources;
import dev.tactus.cli.game.MatchParameters;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.match.ServerOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "tune",
        description = "Tries tick rates for a game, its players and a link, and recommends one.",
        footer = "%nThe game's sampleInput gives the inputs. Without --rtt, the link has a round trip of "
                + "50 ms. The exit status is 1 if the game desyncs or every rate is ruled out.")
public final class TuneCommand extends BenchmarkSubcommand<Row> {
    private static final Duration USUAL_RTT = Duration.ofMillis(50);
    private static final List<Integer> USUAL_RATES = List.of(20, 30, 60, 120, 240);

    @Mixin
    private GameOption game;

    @Option(
            names = "--players",
            paramLabel = "N",
            converter = OptionConverters.Count.class,
            description = "Players in the match, up to 256. Default: 8.")
    private int players = 8;

    @Mixin
    private LinkEmulatorOptions link;

    @Mixin
    private FpsOption fps;

    @Option(
            names = "--tick-rates",
            paramLabel = "N",
            split = ",",
            converter = OptionConverters.Count.class,
            description = "The rates to try, up to 32 of them. Default: 20,30,60,120,240.")
    private @Nullable List<Integer> tickRates;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "Measured time for each row. Default: 12, or 3 with --quick, or 2 with --quick and --fps.")
    private @Nullable Duration seconds;

    @Option(
            names = "--tolerance",
            paramLabel = "MS",
            converter = OptionConverters.Millis.class,
            description = "The p99 latency that a lower rate may add. Default: 15.")
    private Duration tolerance = Duration.ofMillis(15);

    @Option(
            names = "--max-cpu",
            paramLabel = "PERCENT",
            converter = OptionConverters.Percent.class,
            description = "The share of one core that the server, or a client, may take. Default: 25.")
    private double maxCpu = 25;

    @Option(
            names = "--max-bandwidth",
            paramLabel = "BITS",
            converter = OptionConverters.Rate.class,
            description = "The bits a second that one player may take each way. Default: 512kbit.")
    private long maxBandwidth = 512_000;

    private String warning = "";

    @Override
    Plan<Row> plan(Settings settings, Invocation invocation) {
        if (SettingsSources.isTyped(settings, Settings.TICK_RATE)) {
            throw new IllegalArgumentException("tune tries several rates. Name them as in --tick-rates 30,60,128.");
        }
        Game<?> played = game.load(invocation);
        byte[] parameters = MatchParameters.of(played, settings);
        EmulatedConditions conditions = link.conditions(USUAL_RTT);
        int quickSeconds = fps.isSet() ? 2 : 3;
        Options options = new Options(
                played,
                ServerOptions.of(Settings.defaults()).withParameters(parameters),
                players,
                requireNonNullElse(tickRates, USUAL_RATES),
                conditions,
                quick ? Duration.ofMillis(fps.isSet() ? 700 : 1000) : Duration.ofSeconds(2),
                requireNonNullElse(seconds, Duration.ofSeconds(quick ? quickSeconds : 12)),
                settings.get(Settings.SEED).orElse(1L),
                fps.value());
        return new Plan<>(
                "The game " + played.id() + ", " + Formats.count(players, "player") + ", "
                        + LinkEmulatorOptions.describe(conditions) + fps.suffix()
                        + ". Latency is in milliseconds, and traffic in kbit/s for"
                        + " one client.",
                progress -> TuneBench.run(options, sentence -> warning = sentence, progress));
    }

    @Override
    TextTable table(List<Row> rows) {
        TextTable table =
                new TextTable("tick rate", "latency p50", "p99", "down", "up", "server CPU", "client CPU", "verdict");
        Optional<Row> pick = pick(rows);
        rows.stream().sorted(Comparator.comparingInt(Row::tickRate)).forEach(row -> {
            table.row(
                    row.loop() == null ? row.tickRate() : row.tickRate() + ", " + row.loop(),
                    Formats.decimal(row.latencyMs().p50(), 1),
                    Formats.decimal(row.latencyMs().p99(), 1),
                    Formats.decimal(row.downBytesPerSecond() * 8 / 1e3, 0),
                    Formats.decimal(row.upBytesPerSecond() * 8 / 1e3, 0),
                    Formats.decimal(row.serverCpuPercent(), 1) + "%",
                    Formats.decimal(row.clientCpuPercent(), 1) + "%",
                    verdict(row, pick));
        });
        return table;
    }

    @Override
    List<String> conclude(List<Row> rows, Output output) {
        if (!warning.isEmpty()) {
            output.problem(warning);
        }
        if (rows.isEmpty()) {
            return List.of();
        }
        List<String> rule = List.of(
                "The rule: a rate is ruled out if its run is invalid, if the server or a client takes over "
                        + Formats.brief(maxCpu) + "% of a core, or",
                "if a player takes over " + Formats.brief(maxBandwidth / 1e3)
                        + " kbit/s. Of the rest, take the lowest whose p99 latency is within "
                        + Formats.millis(tolerance) + " of the best.");
        List<String> sentences = new ArrayList<>();
        if (fps.isSet()) {
            sentences.addAll(FpsOption.legend());
            sentences.addAll(List.of("", "The rows with awaitFrame are judged."));
        }
        sentences.addAll(rule);
        Optional<Row> pick = pick(rows);
        if (pick.isEmpty()) {
            output.problem("Every rate was ruled out. Try lower --tick-rates, or raise --max-cpu or --max-bandwidth.");
            return sentences;
        }
        int tickRate = pick.get().tickRate();
        // A hash check every second, as it was measured.
        List<String> config = List.of(
                Settings.TICK_RATE.key() + " = " + tickRate,
                Settings.HASH_INTERVAL.key() + " = " + tickRate,
                Settings.MAX_PLAYERS.key() + " = " + players);
        output.event(JsonEvent.of("recommendation")
                .with("tickRate", tickRate)
                .with("config", config)
                .with("rule", String.join(" ", rule)));
        sentences.addAll(List.of("", "For tactus.conf:", ""));
        sentences.addAll(config);
        return sentences;
    }

    @Override
    String label(Row row) {
        return row.tickRate() + " Hz" + (row.loop() == null ? "" : ", " + row.loop());
    }

    /**
     * One invalid rate does not fail the command. It fails if every rate is ruled out, or if the game desyncs at any.
     */
    @Override
    boolean failed(List<Row> rows) {
        return !rows.isEmpty()
                && (pick(rows).isEmpty() || rows.stream().anyMatch(row -> RowProblems.hasDesync(row.problem())));
    }

    private TickRateRule rule() {
        return new TickRateRule(tolerance.toNanos() / 1e6, maxCpu, maxBandwidth / 8);
    }

    private Optional<Row> pick(List<Row> rows) {
        return rule().pick(rows.stream().filter(TuneCommand::isJudged).toList());
    }

    private static boolean isJudged(Row row) {
        return !FrameLoop.FREE_RUNNING.equals(row.loop());
    }

    private String verdict(Row row, Optional<Row> picked) {
        if (!isJudged(row)) {
            return row.valid() ? "" : "invalid";
        }
        String reasonToReject = rule().reasonToReject(row);
        if (!reasonToReject.isEmpty()) {
            return "ruled out: " + reasonToReject;
        }
        Row pick = picked.orElseThrow();
        if (row.tickRate() == pick.tickRate()) {
            return "recommended";
        }
        return row.tickRate() < pick.tickRate() ? "too slow" : "gains too little";
    }
}
