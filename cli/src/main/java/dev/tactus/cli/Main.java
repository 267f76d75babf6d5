package dev.tactus.cli;

import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.output.LogLines;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Joins the tactus command to its process: streams, environment, signals and exit status. */
public final class Main {
    private Main() {}

    /** Runs one command and exits. */
    public static void main(String[] args) {
        // Java cannot tell whether standard error is a terminal, so the launcher says.
        boolean terminal = Boolean.getBoolean("tactus.terminal");
        Invocation invocation = new Invocation(
                System.in,
                writer(FileDescriptor.out),
                writer(FileDescriptor.err),
                terminal,
                System.getenv(),
                Path.of(""));
        // Whatever a library prints must not get among the JSON lines.
        System.setOut(System.err);
        LogLines.install(invocation.output());
        ProcessSignals.onStop(
                new StopSignals(invocation::stop, () -> System.exit(TactusCommand.FAILED), System::nanoTime));
        ProcessSignals.surviveBackgroundReads();
        System.exit(TactusCommand.execute(invocation, args));
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, StandardCharsets.UTF_8);
    }
}
