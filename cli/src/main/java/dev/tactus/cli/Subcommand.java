package dev.tactus.cli;

import dev.tactus.config.Settings;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that does something. Bad usage is an {@link IllegalArgumentException} with a message for the user. */
abstract class Subcommand implements Callable<Integer> {
    /** How long a command's own thread waits at a time, and so how late it notices a signal. */
    static final long STEP_NS = 50_000_000L;

    @Spec
    private CommandSpec spec;

    /** Does the work, ending early and cleanly if the invocation is stopped, and tells whether it succeeded. */
    abstract boolean run(Settings settings, Invocation invocation) throws InterruptedException;

    @Override
    public final Integer call() throws InterruptedException {
        return root().run(this);
    }

    final TactusCommand root() {
        return (TactusCommand) spec.root().userObject();
    }

    /** The command as it was typed, for the record of a measurement, without any password. */
    final String typed() {
        StringBuilder line = new StringBuilder("tactus");
        for (String arg : spec.root().commandLine().getParseResult().originalArgs()) {
            line.append(' ').append(arg.replaceFirst("(?s)(password\\s*=).*", "$1..."));
        }
        return line.toString();
    }
}
