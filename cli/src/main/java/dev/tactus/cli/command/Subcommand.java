package dev.tactus.cli.command;

import dev.tactus.config.Settings;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The base of every runnable command. It reports bad usage by throwing {@link IllegalArgumentException}. */
public abstract class Subcommand implements Callable<Integer> {
    /** How long a command's own thread waits at a time, and so how late it notices a signal. */
    public static final long STEP_NS = 50_000_000L;

    @Spec
    private CommandSpec spec;

    /** The top of the command tree, which has the common options. */
    public interface Root {
        /** Applies those options, runs a subcommand, and returns the exit status. */
        int run(Subcommand command) throws InterruptedException;

        /** The sources of settings that those options name. */
        SettingsSources sources();
    }

    /** Does the work, ending early and cleanly if the invocation is stopped, and tells whether it succeeded. */
    public abstract boolean run(Settings settings, Invocation invocation) throws InterruptedException;

    @Override
    public final Integer call() throws InterruptedException {
        return root().run(this);
    }

    /** For a command that reads its settings again while it runs. */
    protected final SettingsSources sources() {
        return root().sources();
    }

    /** The command as it was typed, for the record of a measurement, without any password or secret. */
    protected final String typed() {
        StringBuilder line = new StringBuilder("tactus");
        for (String arg : spec.root().commandLine().getParseResult().originalArgs()) {
            line.append(' ').append(arg.replaceFirst("(?is)((?:password|secret)\\s*=).*", "$1..."));
        }
        return line.toString();
    }

    private Root root() {
        return (Root) spec.root().userObject();
    }
}
