package dev.tactus.cli.inspect;

import dev.tactus.cli.command.GameOption;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.cli.output.Output;
import dev.tactus.config.Settings;
import dev.tactus.internal.file.Disk;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "inspect",
        description = "Prints a save, a replay, a trace or a desync report as JSON, a line a record.")
public final class InspectCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "The file. It is only read.")
    private Path file = Path.of("");

    @Option(
            names = "--full",
            description = "Prints long arrays and texts whole, and up to a million fields of a state. Otherwise it "
                    + "stops at 64 elements, 4096 characters and 10000 fields.")
    private boolean full;

    @Mixin
    private GameOption game;

    @Override
    public boolean run(Settings settings, Invocation invocation) {
        Path path = invocation.existing(file);
        Output output = invocation.output();
        output.useJson();
        try {
            new FileInspector(game.load(invocation), full).inspect(path, output::event, invocation::isStopped);
            return true;
        } catch (IOException e) {
            throw Disk.failure("read", path, e);
        } catch (OutOfMemoryError e) {
            throw Disk.failure("read", path, new IOException("a record needs more memory. Raise -Xmx in JAVA_OPTS", e));
        }
    }
}
