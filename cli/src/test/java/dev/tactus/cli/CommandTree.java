package dev.tactus.cli;

import dev.tactus.cli.command.Invocation;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The command tree, as picocli has it. */
final class CommandTree {
    private CommandTree() {}

    /** Every command, beginning with {@code tactus} itself. */
    static List<CommandSpec> all() {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        Invocation unused =
                new Invocation(InputStream.nullInputStream(), nowhere, nowhere, false, Map.of(), Path.of(""));
        return from(TactusCommand.commandLine(unused)).toList();
    }

    private static Stream<CommandSpec> from(CommandLine command) {
        return Stream.concat(
                Stream.of(command.getCommandSpec()),
                command.getSubcommands().values().stream().flatMap(CommandTree::from));
    }
}
