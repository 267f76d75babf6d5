package dev.tactus.cli;

import dev.tactus.cli.bench.BenchCommand;
import dev.tactus.cli.bench.TuneCommand;
import dev.tactus.cli.browse.DiscoverCommand;
import dev.tactus.cli.browse.QueryCommand;
import dev.tactus.cli.cluster.ClusterCommand;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.SettingsSources;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.cli.game.GameFailure;
import dev.tactus.cli.inspect.InspectCommand;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.play.BotsCommand;
import dev.tactus.cli.play.DemoCommand;
import dev.tactus.cli.play.PlayCommand;
import dev.tactus.cli.serve.RelayCommand;
import dev.tactus.cli.serve.ServeCommand;
import dev.tactus.cli.testing.CheckCommand;
import dev.tactus.cli.testing.LinkCommand;
import dev.tactus.cli.testing.ReplayCommand;
import dev.tactus.cli.testing.SimulateCommand;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The root of the command tree: the options that every command has, and the exit status of each kind of failure. */
@Command(
        name = "tactus",
        description = "Runs, tests and measures Tactus, a lockstep multiplayer engine. Start with: tactus demo",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            DemoCommand.class,
            ServeCommand.class,
            RelayCommand.class,
            ClusterCommand.class,
            BotsCommand.class,
            PlayCommand.class,
            QueryCommand.class,
            DiscoverCommand.class,
            ReplayCommand.class,
            InspectCommand.class,
            ConfigCommand.class,
            LinkCommand.class,
            SimulateCommand.class,
            CheckCommand.class,
            TuneCommand.class,
            BenchCommand.class
        },
        footer = "%n`tactus COMMAND --help` lists the options of a command. A time may have a fraction or "
                + "a unit, as in --seconds 0.5 or --seconds 10m.")
final class TactusCommand implements Subcommand.Root {
    static final int SUCCEEDED = 0;
    static final int FAILED = 1;
    static final int MISUSED = 2;

    private static final int COMMON = 100;

    private final Invocation invocation;
    private final List<String> overrides = new ArrayList<>();

    @Option(
            names = "--config",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            order = COMMON,
            description = "The settings file. Default: tactus.conf, if there is one here.")
    private @Nullable Path config;

    @Option(
            names = SettingsSources.SET,
            paramLabel = "KEY=VALUE",
            scope = ScopeType.INHERIT,
            order = COMMON + 1,
            description = "Overrides a setting. Repeatable. `tactus config` lists the keys.")
    void override(List<String> assignments) {
        // This is a method because picocli resets a field at each subcommand. It passes the whole list again each time
        // that it grows, and a repeated assignment does no harm.
        overrides.addAll(assignments);
    }

    @Option(
            names = "--json",
            scope = ScopeType.INHERIT,
            order = COMMON + 2,
            description = "Prints JSON Lines, and nothing else, on standard output.")
    private boolean json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            order = COMMON + 3,
            description = "Shows this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, order = COMMON + 4, description = "Shows the version.")
    boolean version;

    private TactusCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    /** Runs the command that the arguments name, and returns its exit status. */
    static int execute(Invocation invocation, String... args) {
        Output output = invocation.output();
        int status = commandLine(invocation)
                .setParameterExceptionHandler((mistake, given) -> {
                    output.problem(UsageErrors.describe(mistake, given));
                    return MISUSED;
                })
                .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, output))
                .execute(args);
        output.finish();
        return status;
    }

    static CommandLine commandLine(Invocation invocation) {
        CommandLine root = new CommandLine(new TactusCommand(invocation))
                .setOut(invocation.helpWriter())
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(24);
        String version = TactusMain.class.getPackage().getImplementationVersion();
        root.getCommandSpec().version("tactus " + Objects.requireNonNullElse(version, "(unpackaged)"));
        keepOptionOrder(root);
        return root;
    }

    private static void keepOptionOrder(CommandLine command) {
        command.getCommandSpec().usageMessage().sortOptions(false).abbreviateSynopsis(true);
        command.getSubcommands().values().forEach(TactusCommand::keepOptionOrder);
    }

    @Override
    public int run(Subcommand command) throws InterruptedException {
        if (json) {
            invocation.output().useJson();
        }
        if (command instanceof ServeCommand || command instanceof PlayCommand) {
            // These commands host a match, which must not stall when nobody reads their output.
            invocation.output().neverBlock();
        }
        try {
            return command.run(sources().load(), invocation) ? SUCCEEDED : FAILED;
        } catch (RuntimeException | Error e) {
            if (!GameFailure.is(e)) {
                throw e;
            }
            GameFailure.print("The game failed", e, invocation.output());
            return FAILED;
        } finally {
            invocation.output().endProgress();
        }
    }

    @Override
    public SettingsSources sources() {
        return new SettingsSources(invocation, config, overrides);
    }

    private static int report(Exception failure, Output output) {
        String message = failure.getMessage();
        if (message != null
                && (failure instanceof IllegalArgumentException || failure instanceof UncheckedIOException)) {
            output.problem(message);
            return failure instanceof IllegalArgumentException ? MISUSED : FAILED;
        }
        // Anything else is a defect, and whoever reports it needs the trace.
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            output.problem(cause.toString());
            for (StackTraceElement frame : cause.getStackTrace()) {
                output.problem("    at " + frame);
            }
        }
        return FAILED;
    }
}
