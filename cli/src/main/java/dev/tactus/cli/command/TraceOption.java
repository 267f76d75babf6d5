package dev.tactus.cli.command;

import dev.tactus.config.Settings;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of the commands that can trace their packets. */
public final class TraceOption {
    @Option(
            names = "--trace",
            paramLabel = "FILE",
            description = "Records every packet unencrypted in a new file, for `tactus inspect`.")
    private @Nullable Path file;

    /** The settings with the option as {@code trace.file}. */
    public Settings applyTo(Settings settings, Invocation invocation) {
        return applyTo(settings, invocation, path -> path);
    }

    /**
     * Applies the option, with the path changed by {@code naming}. It refuses a file that exists, where the setting
     * would pick a numbered name, because the user expects the trace under the name that they typed.
     */
    public Settings applyTo(Settings settings, Invocation invocation, UnaryOperator<Path> naming) {
        if (file == null) {
            return settings.with(
                    Settings.TRACE_FILE, settings.get(Settings.TRACE_FILE).map(naming));
        }
        Path named = naming.apply(file);
        if (Files.exists(invocation.resolve(named), LinkOption.NOFOLLOW_LINKS)) {
            throw new IllegalArgumentException("Cannot trace to " + named + ": it exists. Name another file.");
        }
        return settings.with(Settings.TRACE_FILE, Optional.of(named));
    }
}
