package dev.tactus.cli.command;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of the commands that would otherwise serve until a signal. */
public final class SecondsOption {
    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "Stops after this long. Default: at Ctrl-C or SIGTERM.")
    private @Nullable Duration length;

    /** Counts from now. */
    public RunDeadline start(Invocation invocation) {
        return new RunDeadline(length, invocation);
    }
}
