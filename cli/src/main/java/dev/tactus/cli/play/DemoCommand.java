package dev.tactus.cli.play;

import dev.tactus.arena.ArenaGame;
import dev.tactus.arena.bot.BotPlan;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.command.RunDeadline;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.cli.command.TraceOption;
import dev.tactus.cli.match.BotRunner;
import dev.tactus.cli.match.BotTotals;
import dev.tactus.cli.match.ReportingServer;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Settings;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.ServerOptions;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Plays a match of bots over UDP on this machine. One joins late and one leaves.",
        footer = "%nThe demo takes a free port and throwaway keys. It ignores bind, port, min-players, "
                + "lobby.enabled and the settings of keys, relay, migration and cluster. It writes a save, "
                + "a replay or a trace only to a new file that its own command line names. Any desync fails" + " it.")
public final class DemoCommand extends Subcommand {
    @Option(
            names = "--players",
            paramLabel = "N",
            converter = OptionConverters.Count.class,
            description = "How many bots, from 1 to 1024. Default: 4.")
    private int players = 4;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "How long the match lasts. Default: 9.")
    private Duration seconds = Duration.ofSeconds(9);

    @Mixin
    private TraceOption trace;

    @Override
    public boolean run(Settings given, Invocation invocation) {
        Settings own = LocalServerSettings.settings(given, players, "the demo", invocation);
        Settings hosting = invocation.locate(trace.applyTo(own, invocation));
        // The server is at one end of every link, so its trace has them all.
        Settings settings = hosting.with(Settings.TRACE_FILE, Optional.empty());
        Output output = invocation.output();
        BotTotals totals;
        ReportingServer host = new ReportingServer(ArenaGame.INSTANCE, ServerOptions.of(hosting), output);
        try (host;
                BotRunner bots = new BotRunner(host.address(), output, false)) {
            play(host, bots, settings, invocation);
            totals = bots.totals();
        }
        output.event(
                totals.addTo(JsonEvent.of("summary").with("ticks", host.times().ticks())));
        output.say("");
        output.say(totals.addTo(new TextTable().row("ticks", host.times().describe())));
        // Nothing corrupts a bot here, so even a desync that was repaired is a failure.
        boolean clean = totals.isClean() && totals.desyncs() == 0;
        if (clean && totals.hashChecks() > 0) {
            output.say("");
            output.say("Every bot stayed in sync with the server.");
        }
        return clean && !host.hadFileError();
    }

    /** The last bot joins after a third of the time, and the first leaves after two thirds. */
    private void play(ReportingServer host, BotRunner bots, Settings settings, Invocation invocation) {
        Duration third = seconds.dividedBy(3);
        Duration twoThirds = seconds.minus(third);
        start(bots, settings, players == 1 ? seconds : twoThirds);
        while (bots.size() < players - 1) {
            start(bots, settings, seconds);
        }
        serve(host, bots, invocation, bots::haveConnected);
        RunDeadline late = new RunDeadline(third, invocation);
        serve(host, bots, invocation, late::isReached);
        if (bots.size() < players && !invocation.isStopped()) {
            start(bots, settings, twoThirds);
        }
        serve(host, bots, invocation, bots::areDone);
    }

    private void start(BotRunner bots, Settings settings, Duration playTime) {
        String name = "bot-" + (bots.size() + 1);
        BotPlan plan = BotRunner.plan(name, settings).playingFor(playTime);
        // A short demo shortens the warm-up, or it would have no latency to show.
        Duration warmUp = Duration.ofNanos(Math.min(plan.warmUpNs(), seconds.toNanos() / 3));
        bots.start(ClientOptions.named(name).withSettings(settings), plan.warmingUpFor(warmUp));
    }

    private void serve(ReportingServer host, BotRunner bots, Invocation invocation, BooleanSupplier until) {
        long nextCheckNs = System.nanoTime();
        while (true) {
            // An inline server returns here for every packet, which is too often to go through all the bots.
            if (System.nanoTime() - nextCheckNs >= 0) {
                nextCheckNs = System.nanoTime() + STEP_NS;
                if (invocation.isStopped()) {
                    bots.stop();
                }
                if (until.getAsBoolean()) {
                    return;
                }
                invocation
                        .output()
                        .progress(Formats.atTick(host.tick(), Formats.count(bots.live(), "bot") + " in the match"));
            }
            host.serve(STEP_NS);
        }
    }
}
