package dev.tactus.cli.play;

import dev.tactus.Tactus;
import dev.tactus.arena.ArenaGame;
import dev.tactus.arena.window.ArenaMenu;
import dev.tactus.arena.window.ArenaWindow;
import dev.tactus.arena.window.MenuChoice;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.command.RunDeadline;
import dev.tactus.cli.command.SettingsSources;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.config.Setting;
import dev.tactus.config.Settings;
import dev.tactus.match.Room;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "play",
        description = "Opens Arena in a window, to play with bots, host a game or join one.",
        footer = {
            "%nWithout options, it shows a menu over a match with bots. Nobody else can join that "
                    + "match, unless you give bind on the command line, as in --set bind=0.0.0.0. Prediction is"
                    + " on, unless you have set prediction.enabled to false.",
            "%nThe exit status is 1 without a display, and if the window closes on a refusal, a lost "
                    + "connection or a replay that is out of sync."
        })
public final class PlayCommand extends Subcommand {
    /** Whoever gives one of these with {@code --set} has described the match to host, and needs no menu. */
    private static final List<Setting<?>> HOSTING_KEYS = List.of(
            Settings.BIND,
            Settings.PORT,
            Settings.SAVE_FILE,
            Settings.REPLAY_FILE,
            Settings.CLIENT_REPLAY_FILE,
            Settings.TRACE_FILE);

    @Option(
            names = "--connect",
            paramLabel = "HOST:PORT|CODE",
            description = "Joins this server, or by this invite code. A code needs the setting relay.address. Put "
                    + "an IPv6 address in brackets.")
    private @Nullable String address;

    @Option(
            names = "--host",
            description = "Hosts a game that friends can join, without the menu. It listens on all addresses unless"
                    + " bind is set, and picks a free port if the usual one is taken.")
    private boolean host;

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
            description = "How many bots join a match that you host, from 0 to 32. Default: "
                    + MatchStarter.DEFAULT_BOTS + ", and none for friends.")
    private @Nullable Integer bots;

    @Option(
            names = "--direct",
            description = "Does without the link emulator through which the keys L and O add lag and loss. The "
                    + "emulator tries only a host's first address, and a join by code never has it.")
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
        if (address != null) {
            MatchStarter.parse(address, given);
        }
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
        PlayerKeys keys = new PlayerKeys();
        MatchStarter starter = new MatchStarter(
                settings, invocation, keys, bots, Objects.requireNonNullElse(room, Room.MAIN), spectate, direct);
        MenuChoice.Kind kind =
                address != null ? MenuChoice.Kind.JOIN : host ? MenuChoice.Kind.HOST : MenuChoice.Kind.BOTS;
        try (keys;
                MenuLanSearch lan = new MenuLanSearch();
                MatchSwitcher matches = new MatchSwitcher(
                        starter, new MenuChoice(kind, name, "", Objects.requireNonNullElse(address, "")))) {
            ArenaWindow window = ArenaWindow.play(matches.match().view(), System::nanoTime);
            Runnable step = matches.match()::step;
            if (kind == MenuChoice.Kind.BOTS
                    && bots == null
                    && !spectate
                    && HOSTING_KEYS.stream().noneMatch(key -> SettingsSources.isTyped(given, key))) {
                ArenaMenu menu = window.addMenu(name, hostNote(given));
                MatchScreen screen = new MatchScreen.InWindow(window, menu);
                step = () -> {
                    matches.step(screen);
                    lan.step(menu);
                };
            }
            return watch(window, invocation, step) && !matches.match().hadFileError();
        }
    }

    private static String hostNote(Settings settings) {
        return settings.get(Settings.RELAY_ADDRESS).isPresent()
                ? "Hosting gives you a code that lets friends join from anywhere."
                : "No relay is set, so only players on your network can join. For invite codes, start with --set relay.address=HOST:PORT.";
    }

    private void checkOptions() {
        if (replay != null && (address != null || bots != null || spectate || direct)) {
            throw new IllegalArgumentException(
                    "--replay shows a file, so it goes with none of --connect, --bots, --spectate and --direct.");
        }
        if (host && (address != null || replay != null)) {
            throw new IllegalArgumentException(
                    "--host starts a new match, so it goes with neither --connect nor --replay.");
        }
        if (bots != null && address != null) {
            throw new IllegalArgumentException("--bots is for a match that you host. For a server, run `tactus bots`.");
        }
        if (room != null && address == null) {
            throw new IllegalArgumentException("--room picks a room of a server, so it needs --connect HOST:PORT.");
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
