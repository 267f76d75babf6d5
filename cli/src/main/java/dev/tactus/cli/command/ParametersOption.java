package dev.tactus.cli.command;

import dev.tactus.cli.game.MatchParameters;
import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.internal.console.ParameterFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The parameters of a command's matches. */
public final class ParametersOption {
    @Option(
            names = "--parameters",
            paramLabel = "FILE",
            description = "The bytes that each match is made from, up to 4096. Default: none, and for Arena its "
                    + "game.map-size.")
    private @Nullable Path file;

    /** Whether the user has named a file. */
    public boolean isGiven() {
        return file != null;
    }

    /** The bytes of that file, or else what the settings give the game. */
    public byte[] read(Game<?> game, Settings settings, Invocation invocation) {
        return file == null ? MatchParameters.of(game, settings) : ParameterFile.read(invocation.existing(file));
    }
}
