package dev.tactus.cli.testing;

import dev.tactus.Tactus;
import dev.tactus.cli.command.GameOption;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.cli.game.GameFailure;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.match.ClientListener;
import dev.tactus.match.Replay;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description = "Re-simulates a recording, and checks it against the hashes of its match.",
        footer = "%nA desync or an exception from the game stops it, with exit status 1. A replay that is "
                + "cut off, or still being written, plays to its last whole tick, with status 0.")
public final class ReplayCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "A replay, a save or a desync report.")
    private Path file = Path.of("");

    @Option(
            names = "--seek",
            paramLabel = "TICK",
            converter = OptionConverters.Tick.class,
            description = "Jumps to this tick, prints its hash, and plays on from there.")
    private @Nullable Long seek;

    @Mixin
    private GameOption game;

    @Override
    public boolean run(Settings settings, Invocation invocation) {
        return play(invocation.existing(file), game.load(invocation), invocation);
    }

    private <S extends Simulation> boolean play(Path path, Game<S> rules, Invocation invocation) {
        Output output = invocation.output();
        Checks<S> checks = new Checks<>(output);
        try (Replay<S> replay = Tactus.replay(path, rules, checks)) {
            Optional<String> hash = Optional.empty();
            try {
                if (seek != null) {
                    seek(replay, seek, output);
                }
                // Every hash after one that differs would differ too.
                while (checks.desyncs == 0 && !invocation.isStopped() && replay.step()) {
                    if (replay.tick() % 1024 == 0) {
                        output.progress("tick " + replay.tick() + " of " + replay.lastTick());
                    }
                }
                hash = Optional.of(Formats.hash(replay.hash()));
            } catch (RuntimeException | Error e) {
                if (!GameFailure.is(e)) {
                    throw e;
                }
                output.event(JsonEvent.of("failed").with("tick", replay.tick()).with("error", e.toString()));
                GameFailure.print("The game failed in tick " + replay.tick(), e, output);
            }
            summarise(replay, checks, hash, output);
            return hash.isPresent() && checks.desyncs == 0;
        }
    }

    private static void seek(Replay<?> replay, long tick, Output output) {
        long startNs = System.nanoTime();
        replay.seek(tick);
        double ms = (System.nanoTime() - startNs) / 1e6;
        String hash = Formats.hash(replay.hash());
        output.event(
                JsonEvent.of("hash").with("tick", tick).with("hash", hash),
                List.of(
                        Formats.atTick(
                                tick,
                                "has the hash " + hash + ", and was reached in " + Formats.decimal(ms, 0) + " ms"),
                        ""));
    }

    private static void summarise(Replay<?> replay, Checks<?> checks, Optional<String> hash, Output output) {
        JsonEvent summary = JsonEvent.of("summary")
                .with("firstTick", replay.firstTick())
                .with("lastTick", replay.lastTick())
                .with("complete", replay.isComplete())
                .with("desyncs", checks.desyncs)
                .with("tick", replay.tick());
        hash.ifPresent(value -> summary.with("hash", value));
        output.event(summary);
        output.say(new TextTable()
                .row("recorded", "ticks " + replay.firstTick() + " to " + replay.lastTick())
                .row(
                        "played to",
                        "tick " + replay.tick()
                                + hash.map(value -> ", hash " + value).orElse(""))
                .row("state hashes", checks.hashes + " computed, " + Formats.count(checks.desyncs, "desync")));
        if (!replay.isComplete()) {
            output.say("");
            output.say("The recording is cut off after tick " + replay.lastTick() + ", or is still being written.");
        }
    }

    private static final class Checks<S extends Simulation> implements ClientListener<S> {
        private final Output output;
        long hashes;
        long desyncs;

        Checks(Output output) {
            this.output = output;
        }

        @Override
        public void onHash(long tick, long hash) {
            hashes++;
            output.event(JsonEvent.of("hash").with("tick", tick).with("hash", Formats.hash(hash)));
        }

        @Override
        public void onDesync(long tick) {
            if (desyncs++ == 0) {
                output.event(JsonEvent.of("desync").with("tick", tick));
                output.problem(
                        "The replay is out of sync: this game does not arrive at its hash for tick " + tick + ".");
            }
        }
    }
}
