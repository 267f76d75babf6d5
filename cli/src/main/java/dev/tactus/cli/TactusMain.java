package dev.tactus.cli;

import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.output.StandardStream;
import dev.tactus.cli.output.WarningLogHandler;
import java.io.FileDescriptor;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;

/** The entry point. It connects the command to the process's streams, environment, signals and exit status. */
public final class TactusMain {
    private TactusMain() {}

    /** Runs one command and exits. */
    public static void main(String[] args) {
        replaceUnusableTemporaryFolder();
        // Java cannot tell whether standard error is a terminal, so the launcher says.
        boolean terminal = Boolean.getBoolean("tactus.terminal");
        Invocation invocation = new Invocation(
                System.in,
                new StandardStream(FileDescriptor.out),
                new StandardStream(FileDescriptor.err),
                terminal,
                System.getenv(),
                Path.of(""));
        // Output from libraries goes to standard error, so that it cannot corrupt the JSON or block a server.
        System.setErr(invocation.output().errorStream());
        System.setOut(System.err);
        WarningLogHandler.install(invocation.output());
        // System.exit would wait for the shutdown hook, which waits for the close that the user wants to cut short.
        Runnable halt = () -> Runtime.getRuntime().halt(TactusCommand.FAILED);
        ProcessSignals.onStop(new StopSignals(invocation::stop, halt, System::nanoTime));
        // SIGHUP never halts: a closing terminal and its shell each send one, and the last save must complete.
        ProcessSignals.onHangUp(invocation::stop);
        ProcessSignals.surviveBackgroundReads();
        System.exit(TactusCommand.execute(invocation, WindowsArguments.orElse(args)));
    }

    /** Under an ASCII locale, which the launcher avoids, Java cannot name a folder that has other letters. */
    private static void replaceUnusableTemporaryFolder() {
        try {
            Objects.requireNonNull(Path.of(System.getProperty("java.io.tmpdir")));
        } catch (InvalidPathException e) {
            System.setProperty("java.io.tmpdir", "/tmp");
        }
    }
}
