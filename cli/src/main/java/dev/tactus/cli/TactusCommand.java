package dev.tactus.cli;

import dev.tactus.arena.ArenaGame;
import dev.tactus.cli.game.GameFailure;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.reload.ConfigWatch;
import dev.tactus.config.Setting;
import dev.tactus.config.Settings;
import dev.tactus.config.SettingsLoader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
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
            BotsCommand.class,
            PlayCommand.class,
            ReplayCommand.class,
            InspectCommand.class,
            ConfigCommand.class,
            LinkCommand.class,
            SimulateCommand.class,
            CheckCommand.class,
            TuneCommand.class,
            BenchCommand.class
        })
final class TactusCommand {
    static final int SUCCEEDED = 0;
    static final int FAILED = 1;
    static final int MISUSED = 2;

    private static final String SET = "--set";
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
            names = SET,
            paramLabel = "KEY=VALUE",
            scope = ScopeType.INHERIT,
            order = COMMON + 1,
            description = "Overrides a setting. Repeatable. `tactus config` lists the keys.")
    void override(List<String> assignments) {
        // A field would be reset at each subcommand. The list comes again as it grows, and repeats do no harm.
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
        return commandLine(invocation)
                .setParameterExceptionHandler((mistake, given) -> {
                    output.problem(Mistakes.describe(mistake, given));
                    return MISUSED;
                })
                .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, output))
                .execute(args);
    }

    static CommandLine commandLine(Invocation invocation) {
        CommandLine root = new CommandLine(new TactusCommand(invocation))
                .setOut(invocation.helpWriter())
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(24);
        String version = Main.class.getPackage().getImplementationVersion();
        root.getCommandSpec().version("tactus " + Objects.requireNonNullElse(version, "(unpackaged)"));
        keepOptionOrder(root);
        return root;
    }

    private static void keepOptionOrder(CommandLine command) {
        command.getCommandSpec().usageMessage().sortOptions(false).abbreviateSynopsis(true);
        command.getSubcommands().values().forEach(TactusCommand::keepOptionOrder);
    }

    static SettingsLoader loader() {
        return new SettingsLoader(ArenaGame.MAP_SIZE);
    }

    /** Whether a value was meant for this one command, where a file or a variable may serve others too. */
    static boolean isTyped(Settings settings, Setting<?> setting) {
        return settings.origin(setting).equals(SET);
    }

    /** Applies the common options, and runs a subcommand. */
    int run(Subcommand command) throws InterruptedException {
        if (json) {
            invocation.output().useJson();
        }
        try {
            return command.run(settings(), invocation) ? SUCCEEDED : FAILED;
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

    /** For a command that reads its settings again while it runs. */
    ConfigWatch.Source source() {
        return new ConfigWatch.Source(file(), loader().known(), this::settings);
    }

    private Path file() {
        return invocation.resolve(config == null ? Path.of("tactus.conf") : config);
    }

    private Settings settings() {
        SettingsLoader loader = loader();
        Path file = file();
        // A dangling link is reported: ignoring it could start a server without its password.
        if (config != null || Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            loader.file(file);
        }
        loader.environment(invocation.environment());
        for (String override : overrides) {
            int equals = override.indexOf('=');
            if (equals < 0) {
                throw new IllegalArgumentException("--set takes KEY=VALUE, as in --set tick-rate=128.");
            }
            loader.set(override.substring(0, equals).strip(), override.substring(equals + 1), SET);
        }
        return loader.load();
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
