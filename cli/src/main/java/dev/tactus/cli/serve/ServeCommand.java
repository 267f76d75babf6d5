package dev.tactus.cli.serve;

import dev.tactus.cli.command.GameOption;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.command.ParametersOption;
import dev.tactus.cli.command.RunDeadline;
import dev.tactus.cli.command.SecondsOption;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.cli.command.TraceOption;
import dev.tactus.cli.match.ReportingServer;
import dev.tactus.cli.match.TickTimes;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.TextTable;
import dev.tactus.cluster.Agones;
import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.hosting.ServerMonitor;
import dev.tactus.internal.console.ConsoleThread;
import dev.tactus.internal.reload.ConfigWatcher;
import dev.tactus.internal.reload.ReloadThread;
import dev.tactus.match.Room;
import dev.tactus.match.ServerOptions;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Runs a dedicated server, of Arena or of your own game.",
        footer = "%nIt keeps its key in server.key-file, or else in ~/.tactus/server.key. Set save.file to"
                + " keep the world: the same command line then goes on with it after a stop or a crash.")
public final class ServeCommand extends Subcommand {
    private static final Duration INTERMISSION = Duration.ofSeconds(5);
    private static final Pattern WORD_BREAK = Pattern.compile("-(.)");

    @Mixin
    private SecondsOption seconds;

    @Option(
            names = "--load",
            paramLabel = "FILE",
            description =
                    "Goes on from this save or replay, and not from the newest state in save.file and replay.file.")
    private @Nullable Path load;

    @Option(
            names = "--tick",
            paramLabel = "TICK",
            converter = OptionConverters.Tick.class,
            description = "With --load, goes on from this tick of the replay.")
    private @Nullable Long tick;

    @Option(
            names = "--overwrite",
            description = "Replaces the world in save.file and replay.file, and does not go on from it.")
    private boolean overwrite;

    @Option(
            names = "--no-console",
            description =
                    "Reads no commands from standard input. Without this option, type help there to list " + "them.")
    private boolean noConsole;

    @Option(
            names = "--intermission",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "The time from the end of a match to the next, unless there is a lobby. Default: 5.")
    private @Nullable Duration intermission;

    @Option(names = "--no-next-match", description = "Leaves the next match to the console's start, or to a lobby.")
    private boolean noNextMatch;

    @Mixin
    private ParametersOption parameters;

    @Mixin
    private MetricsOption metrics;

    @Mixin
    private GameOption game;

    @Mixin
    private TraceOption trace;

    @Override
    public boolean run(Settings settings, Invocation invocation) {
        Output output = invocation.output();
        Game<?> served = game.load(invocation);
        ServerOptions options = options(withKeyFile(settings, invocation.home()), invocation)
                .withParameters(parameters.read(served, settings, invocation));
        NextMatches next =
                new NextMatches(settings, options.parameters(), Objects.requireNonNullElse(intermission, INTERMISSION));
        Consumer<Room> afterEnd = noNextMatch ? room -> {} : room -> next.onEnd(room, System.nanoTime());
        // A metrics port that is taken must fail the run before the server writes any file.
        try (ServerMonitor monitor = metrics.open(output);
                Agones agones = Agones.connect(options.settings(), invocation.environment(), invocation::isStopped)) {
            ReportingServer host =
                    new ReportingServer(served, options.withSettings(agones.settings()), output, monitor, afterEnd);
            try (host) {
                metrics.announce(monitor, output);
                agones.address()
                        .ifPresent(address -> output.event(
                                JsonEvent.of("agones").with("address", address),
                                "Agones sends players to " + address + "."));
                agones.report(host.server(), monitor);
                if (load != null
                        && settings.isSet(Settings.SAVE_FILE)
                        && settings.get(Settings.SAVE_FILE).isEmpty()
                        && settings.get(Settings.REPLAY_FILE).isEmpty()) {
                    output.say("Nothing will be saved, since save.file is none.");
                }
                serve(host, next, agones, settings, invocation);
            } finally {
                summarise(host, output);
            }
            return !host.hadFileError() && !host.hadFailure();
        }
    }

    /** Uses {@code ~/.tactus/server.key} for every game. If that cannot be written, the library's default applies. */
    private static Settings withKeyFile(Settings settings, Path home) {
        Path file = home.resolve(".tactus").resolve("server.key");
        boolean usable = Files.exists(file) || Files.isWritable(file.getParent()) || Files.isWritable(home);
        return usable && !settings.isSet(Settings.SERVER_KEY_FILE)
                ? settings.with(Settings.SERVER_KEY_FILE, Optional.of(file))
                : settings;
    }

    private void serve(
            ReportingServer host, NextMatches next, Agones agones, Settings settings, Invocation invocation) {
        Output output = invocation.output();
        RunDeadline deadline = seconds.start(invocation);
        ConfigWatcher.Source source = sources().watched();
        ReloadThread watcher = ReloadThread.start(
                host.server(),
                source,
                settings,
                rate -> ServeReporter.onTickRate(output, source.file(), rate),
                reason -> ServeReporter.onEditRejected(output, reason));
        if (!noConsole && invocation.hasTerminal()) {
            output.say("Type help for the console's commands.");
        }
        ConsoleThread console = ConsoleThread.start(
                host.server(),
                noConsole ? InputStream.nullInputStream() : invocation.input(),
                ServeReporter.ofConsole(invocation, host::expectRestart));
        try (watcher;
                console) {
            while (!deadline.isReached() && !host.isSuperseded() && !agones.isFinished()) {
                host.serve(deadline.nextWaitNs());
                next.startDue(System.nanoTime());
            }
        }
    }

    private ServerOptions options(Settings settings, Invocation invocation) {
        ServerOptions options = ServerOptions.of(invocation.locate(trace.applyTo(settings, invocation)));
        if (load != null) {
            Path file = invocation.existing(load);
            options = tick == null ? options.withLoad(file) : options.withLoad(file, tick);
        } else if (tick != null) {
            throw new IllegalArgumentException("--tick picks a tick of a replay, so it needs --load FILE.");
        }
        return overwrite ? options.withOverwrite() : options;
    }

    private static void summarise(ReportingServer host, Output output) {
        TickTimes times = host.times();
        TextTable table = new TextTable()
                .row("ticks", times.describe())
                .row("tick lateness", Formats.millis(times.latenessMs()))
                .row("fan-out", Formats.millis(times.fanOutMs()));
        Map<String, Long> counters = new LinkedHashMap<>();
        host.counts().forEach((counter, count) -> {
            String word = Formats.word(counter);
            counters.put(WORD_BREAK.matcher(word).replaceAll(at -> at.group(1).toUpperCase(Locale.ROOT)), count);
            table.row(word.replace('-', ' '), count);
        });
        output.event(JsonEvent.of("summary")
                .with("ticks", times.ticks())
                .with("seconds", times.seconds())
                .with("tickLatenessMs", times.latenessMs())
                .with("fanOutMs", times.fanOutMs())
                .with("counters", counters));
        output.say("");
        output.say(table);
    }
}
