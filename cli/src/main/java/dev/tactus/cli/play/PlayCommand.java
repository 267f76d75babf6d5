package dev.tactus.cli.play;

import dev.tactus.Tactus;
import dev.tactus.arena.ArenaGame;
import dev.tactus.arena.opponent.OpponentBots;
import dev.tactus.arena.window.ArenaWindow;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.command.RunDeadline;
import dev.tactus.cli.command.SettingsSources;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.cli.match.ReportingServer;
import dev.tactus.config.Settings;
import dev.tactus.internal.address.HostAndPort;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Room;
import dev.tactus.match.ServerOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "play", description = "Opens Arena in a window. Alone, it hosts a match with bots.")
public final class PlayCommand extends Subcommand {
    private static final int DEFAULT_BOTS = 4;

    /** Bots steer by what they last saw, so they have to look about once a tick. */
    private static final long BOT_STEP_NS = 10_000_000;

    @Option(
            names = "--connect",
            paramLabel = "HOST:PORT",
            description = "Joins this server. Put an IPv6 address in brackets.")
    private @Nullable String address;

    @Option(names = "--replay", paramLabel = "FILE", description = "Shows a replay, a save or a desync report.")
    private @Nullable Path replay;

    @Option(names = "--name", paramLabel = "NAME", description = "What the others call you. Default: player.")
    private String name = "player";

    @Option(names = "--room", paramLabel = "NAME", description = "With --connect, the room to ask for. Default: main.")
    private @Nullable String room;

    @Option(names = "--spectate", description = "Watches without a seat.")
    private boolean spectate;

    @Option(
            names = "--bots",
            paramLabel = "N",
            converter = OptionConverters.Bots.class,
            description = "How many bots join a match that you host. Default: " + DEFAULT_BOTS + ".")
    private @Nullable Integer bots;

    @Option(names = "--direct", description = "Does without the link emulator through which keys add lag and loss.")
    private boolean direct;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "Closes the window after this long. Default: when you do.")
    private @Nullable Duration seconds;

    @Override
    public boolean run(Settings given, Invocation invocation) {
        checkOptions();
        Path file = replay == null ? null : invocation.existing(replay);
        HostAndPort server = address == null ? null : HostAndPort.parse(address);
        Optional<String> obstacle = ArenaWindow.obstacle();
        if (obstacle.isPresent()) {
            invocation.output().problem("Cannot open a window. " + obstacle.get() + " `tactus demo` needs none.");
            return false;
        }
        if (file != null) {
            ArenaWindow window = ArenaWindow.replay(
                    "Arena: " + file.getFileName(),
                    listener -> Tactus.replay(file, ArenaGame.INSTANCE, listener),
                    System::nanoTime);
            return watch(window, invocation, PlayCommand::sleepOneStep);
        }
        Settings settings =
                given.isSet(Settings.PREDICTION_ENABLED) ? given : given.with(Settings.PREDICTION_ENABLED, true);
        return server == null
                ? host(settings, invocation)
                : join(
                        "Arena at " + server,
                        server,
                        invocation.locate(settings),
                        invocation,
                        PlayCommand::sleepOneStep);
    }

    private void checkOptions() {
        if (replay != null && (address != null || bots != null || spectate || direct)) {
            throw new IllegalArgumentException(
                    "--replay shows a file, so it goes with none of --connect, --bots, --spectate and --direct.");
        }
        if (bots != null && address != null) {
            throw new IllegalArgumentException("--bots is for a match that you host. For a server, run `tactus bots`.");
        }
        if (room != null && address == null) {
            throw new IllegalArgumentException("--room picks a room of a server, so it needs --connect HOST:PORT.");
        }
    }

    private boolean host(Settings given, Invocation invocation) {
        int count = Objects.requireNonNullElse(bots, DEFAULT_BOTS);
        Settings own = LocalServerSettings.settings(given, count + 1, "play", invocation);
        // Only an address on the command line lets others in.
        if (SettingsSources.isTyped(given, Settings.BIND) || SettingsSources.isTyped(given, Settings.PORT)) {
            own = own.with(Settings.PORT, given.get(Settings.PORT));
        }
        if (SettingsSources.isTyped(given, Settings.BIND)) {
            own = own.with(Settings.BIND, given.get(Settings.BIND));
        }
        Settings hosting = invocation.locate(own);
        Settings player = hosting.with(Settings.TRACE_FILE, Optional.empty());
        Settings bot =
                player.with(Settings.CLIENT_REPLAY_FILE, Optional.empty()).with(Settings.PREDICTION_ENABLED, true);
        try (ReportingServer host =
                new ReportingServer(ArenaGame.INSTANCE, ServerOptions.of(hosting), invocation.output())) {
            String local = host.address().replaceFirst("^(0\\.0\\.0\\.0|\\[::]):", "127.0.0.1:");
            try (OpponentBots opponents = new OpponentBots(
                    hosting.get(Settings.SEED).orElseGet(System::nanoTime),
                    each -> Tactus.join(
                            local, ArenaGame.INSTANCE, ClientOptions.named(each).withSettings(bot)))) {
                for (int i = 0; i < count; i++) {
                    opponents.add(System.nanoTime());
                }
                Runnable step = () -> {
                    host.serve(BOT_STEP_NS);
                    opponents.play(System.nanoTime());
                };
                return join("Arena", HostAndPort.parse(local), player, invocation, step) && !host.hadFileError();
            }
        }
    }

    private boolean join(String title, HostAndPort server, Settings settings, Invocation invocation, Runnable step) {
        ClientOptions seated =
                ClientOptions.named(name).withSettings(settings).withRoom(Objects.requireNonNullElse(room, Room.MAIN));
        ClientOptions options = spectate ? seated.asSpectator() : seated;
        try (ClientLinkEmulator emulator = direct ? null : ClientLinkEmulator.to(server)) {
            String dialled = emulator == null ? server.toString() : emulator.address();
            ArenaWindow window = ArenaWindow.play(
                    title,
                    listener -> Tactus.join(dialled, ArenaGame.INSTANCE, options, listener),
                    spectate,
                    emulator,
                    System::nanoTime);
            return watch(window, invocation, () -> {
                step.run();
                if (emulator != null) {
                    emulator.check();
                }
            });
        }
    }

    /** Repeats a step until the window is to close, and prints each problem that it shows. The last one fails the run. */
    private boolean watch(ArenaWindow window, Invocation invocation, Runnable step) {
        RunDeadline deadline = new RunDeadline(seconds, invocation);
        Optional<String> told = Optional.empty();
        try (window) {
            while (window.isOpen() && !deadline.isReached()) {
                step.run();
                Optional<String> problem = window.problem();
                if (!problem.equals(told)) {
                    problem.ifPresent(invocation.output()::problem);
                    told = problem;
                }
            }
        }
        return told.isEmpty();
    }

    private static void sleepOneStep() {
        LockSupport.parkNanos(STEP_NS);
    }
}
