package dev.tactus.cli.play;

import dev.tactus.arena.bot.BotPlan;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.command.SettingsSources;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.cli.command.TraceOption;
import dev.tactus.cli.match.BotRunner;
import dev.tactus.cli.match.BotTotals;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Settings;
import dev.tactus.game.Limits;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Room;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "bots",
        description = "Joins a server with Arena players that need no window.",
        footer = {
            "%nA bot's inputs follow from its name and the seed setting. It is always ready in a "
                    + "lobby, and willing to take the match over if the host has migration.enabled.",
            "%nA bot records to client.replay-file, or to replay.file if that is given with --set. "
                    + "Several bots get a replay and a trace each: m.replay becomes m-1.replay and so on."
        })
public final class BotsCommand extends Subcommand {
    @Option(
            names = "--connect",
            paramLabel = "HOST:PORT|CODE",
            required = true,
            description =
                    "The server, or an invite code, which needs relay.address. Put an IPv6 address in " + "brackets.")
    private String address = "";

    @Option(
            names = "--count",
            paramLabel = "N",
            converter = OptionConverters.Count.class,
            description = "How many bots, from 1 to 1024. At most 24 connect at a time. Default: 1.")
    private int count = 1;

    @Option(
            names = "--local-players",
            paramLabel = "N",
            converter = OptionConverters.Count.class,
            description = "Players on each bot's client, up to " + Limits.LOCAL_PLAYERS
                    + ": NAME, NAME.2 and so on. Default: 1.")
    private int localPlayers = 1;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "How long each plays once it has joined. Then it waits up to 5 s for its last inputs, and"
                    + " leaves. Default: until Ctrl-C or SIGTERM.")
    private @Nullable Duration seconds;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "One bot is NAME, several are NAME-1 to NAME-N. Default: bot.")
    private String name = "bot";

    @Option(
            names = "--identity",
            paramLabel = "DIR",
            description = "Keeps a key for each name here, so that a bot returns to its seat. Default: throwaway "
                    + "keys, unless client.key-file is set.")
    private @Nullable Path identity;

    @Option(names = "--room", paramLabel = "NAME", description = "The room to ask for. Default: main.")
    private String room = Room.MAIN;

    @Option(names = "--predict", description = "Predicts, as prediction.enabled does, and measures how well.")
    private boolean predict;

    @Option(names = "--spectate", description = "Watches without a seat.")
    private boolean spectate;

    @Option(
            names = "--corrupt-at",
            paramLabel = "TICK",
            converter = OptionConverters.Positive.class,
            description = "Changes a score in the bot's own state at this tick, to show a desync and its repair. "
                    + "The exit status stays 0.")
    private long corruptAt = BotPlan.NEVER;

    @Mixin
    private TraceOption trace;

    @Override
    public boolean run(Settings settings, Invocation invocation) throws InterruptedException {
        if (count > 1
                && identity == null
                && settings.get(Settings.CLIENT_KEY_FILE).isPresent()) {
            throw new IllegalArgumentException(settings.origin(Settings.CLIENT_KEY_FILE)
                    + ": with one client.key-file the bots would all be one player. Use --identity DIR.");
        }
        if (localPlayers > Limits.LOCAL_PLAYERS) {
            throw new IllegalArgumentException(
                    "--local-players must be from 1 to " + Limits.LOCAL_PLAYERS + ", not " + localPlayers + ".");
        }
        if (localPlayers > 1 && spectate) {
            throw new IllegalArgumentException(
                    "A spectator has no seats, so --spectate does not go with --local-players.");
        }
        Output output = invocation.output();
        List<ClientOptions> all = IntStream.rangeClosed(1, count)
                .mapToObj(i -> options(count == 1 ? "" : "-" + i, settings, invocation))
                .toList();
        BotTotals totals;
        try (BotRunner bots = new BotRunner(address, output, true)) {
            all.forEach(options -> bots.start(options, plan(options.name(), settings)));
            long startNs = System.nanoTime();
            while (!bots.areDone() && !invocation.isStopped()) {
                TimeUnit.NANOSECONDS.sleep(STEP_NS);
                long elapsed = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNs);
                output.progress(
                        elapsed + " s, " + bots.live() + " of " + Formats.count(count, "bot") + " in the match");
            }
            bots.stop();
            totals = bots.totals();
        }
        output.event(totals.addTo(JsonEvent.of("summary")));
        if (totals.hasPlayed()) {
            output.say("");
            output.say(totals.addTo(new TextTable()));
        }
        return totals.isClean();
    }

    private ClientOptions options(String suffix, Settings given, Invocation invocation) {
        String own = name + suffix;
        // replay.file applies to bots only when given with --set. In a file or a variable it is meant for the server.
        Optional<Path> replay = given.get(
                SettingsSources.isTyped(given, Settings.REPLAY_FILE)
                                && !SettingsSources.isTyped(given, Settings.CLIENT_REPLAY_FILE)
                        ? Settings.REPLAY_FILE
                        : Settings.CLIENT_REPLAY_FILE);
        Settings settings = trace.applyTo(given, invocation, file -> withSuffix(file, suffix))
                .with(Settings.PREDICTION_ENABLED, predict || given.get(Settings.PREDICTION_ENABLED))
                .with(Settings.CLIENT_REPLAY_FILE, replay.map(file -> withSuffix(file, suffix)));
        // Setting client.key-file, even to none, keeps load bots out of the data directory.
        Settings keyed = identity == null
                ? settings.with(Settings.CLIENT_KEY_FILE, settings.get(Settings.CLIENT_KEY_FILE))
                : settings.with(
                        Settings.CLIENT_KEY_FILE, Optional.of(BotKeyFiles.of(invocation.resolve(identity), own)));
        ClientOptions options = ClientOptions.named(own)
                .withSettings(invocation.locate(keyed))
                .withRoom(room)
                .asSuccessor(LocalServerSettings.successor(given, invocation));
        for (int local = 2; local <= localPlayers; local++) {
            options = options.withLocalPlayer(own + "." + local);
        }
        return spectate ? options.asSpectator() : options;
    }

    private static Path withSuffix(Path file, String suffix) {
        String whole = String.valueOf(file.getFileName());
        int dot = whole.lastIndexOf('.') > 0 ? whole.lastIndexOf('.') : whole.length();
        return file.resolveSibling(whole.substring(0, dot) + suffix + whole.substring(dot));
    }

    private BotPlan plan(String own, Settings settings) {
        BotPlan plan = BotRunner.plan(own, settings).corruptingAt(corruptAt);
        BotPlan timed = seconds == null ? plan : plan.playingFor(seconds);
        return spectate ? timed.spectating() : timed;
    }
}
