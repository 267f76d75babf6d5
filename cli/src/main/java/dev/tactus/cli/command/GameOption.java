package dev.tactus.cli.command;

import dev.tactus.arena.ArenaGame;
import dev.tactus.cli.game.GameJar;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.testing.DeterminismCheck;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The choice of the game, for the commands that work with any. */
public final class GameOption {
    @Option(
            names = "--game-jar",
            paramLabel = "FILE",
            description =
                    "Your own game, which the jar names in META-INF/services/dev.tactus.game.Game. Default: Arena.")
    private @Nullable Path jar;

    /** The chosen game. */
    public Game<?> load(Invocation invocation) {
        return jar == null ? ArenaGame.INSTANCE : GameJar.load(invocation.resolve(jar));
    }

    /** The same, in a form that another JVM can be given. */
    public DeterminismCheck.GameSource<?> source(Invocation invocation) {
        return sourceOf(
                jar == null ? null : invocation.resolve(jar).toAbsolutePath().toString());
    }

    @SuppressWarnings("unchecked") // Nothing is handed to the game but what it made itself.
    private static DeterminismCheck.GameSource<Simulation> sourceOf(@Nullable String file) {
        return () -> (Game<Simulation>) (file == null ? ArenaGame.INSTANCE : GameJar.load(Path.of(file)));
    }
}
