package dev.tactus.cli.testing;

import dev.tactus.cli.command.GameOption;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.ParametersOption;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.match.ServerOptions;
import dev.tactus.testing.CheckReport;
import dev.tactus.testing.Costs;
import dev.tactus.testing.DeterminismCheck;
import dev.tactus.testing.Problem;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description = "Tests that a game is deterministic, and names the first bad tick and field.",
        footer =
                "%nThe settings give the tick rate and the seats. The exit status is 1 on a problem or a " + "warning.")
public final class CheckCommand extends Subcommand {
    private static final int SHOWN_FIELDS = 20;

    @Mixin
    private GameOption gameOption;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The seed of the world and of the inputs. Default: the seed setting, or 1.")
    private @Nullable Long seed;

    @Option(
            names = "--ticks",
            paramLabel = "N",
            description = "How many ticks to play, from 1 to 1000000. Default: 1200, or all of a replay.")
    private @Nullable Integer ticks;

    @Option(
            names = "--replay",
            paramLabel = "FILE",
            description = "Takes the match and its inputs from this replay. It does not go with --seed, --players "
                    + "or --parameters.")
    private @Nullable Path replay;

    @Option(
            names = "--players",
            paramLabel = "N",
            description = "How many players come and go, up to max-players. Default: 4.")
    private @Nullable Integer players;

    @Mixin
    private ParametersOption parameters;

    @Option(names = "--java-home", paramLabel = "DIR", description = "Also runs on this Java installation. Repeatable.")
    private List<Path> javaHomes = new ArrayList<>();

    @Option(names = "--costs", description = "Also times a tick, a hash, a save, a load and a rollback.")
    private boolean costs;

    @Override
    public boolean run(Settings settings, Invocation invocation) {
        Output output = invocation.output();
        DeterminismCheck<?> check = configure(settings, invocation);
        try {
            // Timing runs first, because the check's many kinds of state writer would distort the JIT's profile.
            if (costs) {
                print(check.measure(), output);
            }
            CheckReport report = check.run();
            print(report, output);
            return report.problems().isEmpty() && report.warnings().isEmpty();
        } catch (CancellationException e) {
            output.event(
                    JsonEvent.of("summary").with("problems", 0).with("complete", false),
                    "Stopped before the check was complete.");
            return false;
        }
    }

    private DeterminismCheck<?> configure(Settings settings, Invocation invocation) {
        if (replay != null && (seed != null || players != null || parameters.isGiven())) {
            throw new IllegalArgumentException(
                    "A replay has its own seed, players and parameters, so --replay goes without those options.");
        }
        Game<?> game = gameOption.load(invocation);
        if (players != null && players > settings.get(Settings.MAX_PLAYERS)) {
            throw new IllegalArgumentException("--players " + players + " is more than max-players allows. Add --set"
                    + " max-players=" + players + ".");
        }
        byte[] bytes = parameters.read(game, settings, invocation);
        DeterminismCheck<?> check = DeterminismCheck.of(gameOption.source(invocation))
                .withOptions(ServerOptions.of(settings).withParameters(bytes))
                .withSeed(seed != null ? seed : settings.get(Settings.SEED).orElse(1L))
                .withPlayers(players == null ? 4 : players)
                .withJvmOptions("-Xmx" + Runtime.getRuntime().maxMemory() / 1024 + "k")
                .withProgress(stage -> {
                    if (invocation.isStopped()) {
                        throw new CancellationException();
                    }
                    invocation.output().progress(stage);
                });
        if (ticks != null) {
            check = check.withTicks(ticks);
        }
        if (replay != null) {
            check = check.withInputsFrom(invocation.existing(replay));
        }
        for (Path home : javaHomes) {
            check = check.withJavaHome(invocation.resolve(home));
        }
        return check;
    }

    private static void print(CheckReport report, Output output) {
        for (Problem problem : report.problems()) {
            output.event(
                    JsonEvent.of("problem")
                            .with("kind", Formats.word(problem.kind()))
                            .with("seed", problem.seed())
                            .with("tick", problem.tick())
                            .with("field", problem.field())
                            .with("message", problem.message()),
                    problem.toString().lines().toList());
        }
        if (report.problems().isEmpty()) {
            output.event(
                    JsonEvent.of("coverage")
                            .with("moved", report.movedFields())
                            .with("unchanged", report.unchangedFields()),
                    List.of(
                            "Fields that the inputs moved: " + names(report.movedFields()),
                            "Fields that never changed: " + names(report.unchangedFields())));
        }
        report.warnings()
                .forEach(text -> output.event(JsonEvent.of("warning").with("message", text), "Not passed: " + text));
        output.event(
                JsonEvent.of("summary")
                        .with("problems", report.problems().size())
                        .with("complete", true)
                        .with("warnings", report.warnings().size())
                        .with("ticks", report.ticks())
                        .with("inputs", report.inputs())
                        .with("otherJvms", report.otherJvms()),
                Formats.count(report.problems().size(), "problem") + " in " + Formats.count(report.ticks(), "tick")
                        + " with "
                        + Formats.count(report.inputs(), "input") + ", here and in "
                        + Formats.count(report.otherJvms(), "other JVM") + ".");
    }

    private static String names(List<String> fields) {
        String shown = String.join(", ", fields.subList(0, Math.min(fields.size(), SHOWN_FIELDS)));
        String more = fields.size() > SHOWN_FIELDS ? " and " + (fields.size() - SHOWN_FIELDS) + " more" : "";
        return (fields.isEmpty() ? "none" : shown + more) + ".";
    }

    private static void print(Costs costs, Output output) {
        JsonEvent line = JsonEvent.of("costs").with("stateBytes", costs.stateBytes());
        TextTable table = new TextTable("work", "median us");
        Map<String, Duration> times = new LinkedHashMap<>();
        times.put("stepUs", costs.step());
        times.put("hashUs", costs.hash());
        times.put("saveUs", costs.save());
        times.put("loadUs", costs.load());
        times.put("copyUs", costs.copy());
        times.put("rollbackUs", costs.rollback());
        times.forEach((field, time) -> {
            double micros = time.toNanos() / 1e3;
            line.with(field, micros);
            table.row(field.replace("Us", ""), Formats.decimal(micros, 1));
        });
        output.event(line.with("rollbackTicks", costs.rollbackTicks()));
        output.say(table);
        output.say("The state has " + Formats.count(costs.stateBytes(), "byte") + ". A rollback is a copy and "
                + costs.rollbackTicks() + " steps.");
        output.say("");
    }
}
