package dev.tactus.cli.match;

import dev.tactus.arena.bot.BotListener;
import dev.tactus.arena.bot.BotReport;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.game.Reason;
import dev.tactus.match.DesyncReport;
import dev.tactus.match.Statistics;
import dev.tactus.match.Status;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Prints what happens to one bot, on its thread. */
final class BotLog implements BotListener {
    private static final int SHOWN_DIFFERENCES = 10;

    private final String name;
    private final Output output;
    private final boolean verbose;
    private final ConnectionLog connection;
    private Runnable onAdmitted = () -> {};
    private volatile boolean joined;

    /** Unless it is verbose, it prints only failures, because a server in the same process prints the rest. */
    BotLog(String name, String address, Output output, boolean verbose) {
        connection = new ConnectionLog(name, address, output);
        this.name = name;
        this.output = output;
        this.verbose = verbose;
    }

    /** Sets a task to run at each change of status after the server has admitted the bot. */
    void whenAdmitted(Runnable task) {
        onAdmitted = task;
    }

    boolean hasJoined() {
        return joined;
    }

    @Override
    public void onStatus(Status status) {
        if (status.phase() != Status.Phase.CONNECTING && !status.isClosed()) {
            onAdmitted.run();
        }
        if (verbose && status.phase() == Status.Phase.WAITING) {
            output.say(name + " is waiting for the other players");
        } else if (verbose && status.phase() == Status.Phase.RECONNECTING) {
            output.say(name + " is reconnecting");
        }
    }

    @Override
    public void onJoined(int player, long tick, int x, int y) {
        joined = true;
        if (verbose) {
            output.event(
                    line("joined")
                            .with("player", player)
                            .with("tick", tick)
                            .with("x", x)
                            .with("y", y),
                    Formats.atTick(tick, name + (player < 0 ? " is watching" : " joined as player " + player)));
        }
    }

    @Override
    public void onPath(Statistics.Path path) {
        connection.onPath(path);
    }

    @Override
    public void onHostChange(long tick) {
        connection.onHostChange(tick);
    }

    @Override
    public void onHash(long tick, long hash) {
        if (verbose) {
            output.event(line("hash").with("tick", tick).with("hash", Formats.hash(hash)));
        }
    }

    @Override
    public void onDesync(long tick) {
        if (verbose) {
            output.event(line("desync").with("tick", tick), Formats.atTick(tick, name + " is out of sync"));
        }
    }

    @Override
    public void onRepair(DesyncReport report) {
        JsonEvent line = line("repaired")
                .with("tick", report.comparedTick())
                .with("report", report.file())
                .with("lastAgreeingTick", report.lastAgreeingTick())
                .with("firstDifferingTick", report.firstDifferingTick())
                .with("differenceCount", report.differenceCount())
                .with("differences", report.differences());
        List<String> lines = new ArrayList<>();
        lines.add(Formats.atTick(
                report.comparedTick(),
                name + " is repaired: it agreed at tick " + report.lastAgreeingTick() + " and differed at tick "
                        + report.firstDifferingTick()));
        report.differences().stream()
                .limit(SHOWN_DIFFERENCES)
                .map(Formats::underTick)
                .forEach(lines::add);
        if (report.differenceCount() > SHOWN_DIFFERENCES) {
            lines.add(Formats.underTick("and " + (report.differenceCount() - SHOWN_DIFFERENCES) + " more"));
        }
        report.file().ifPresent(file -> lines.add(Formats.underTick("The report is " + file)));
        output.event(line, lines);
    }

    /** Prints only JSON, since the library has already logged a message. */
    @Override
    public void onFileError(UncheckedIOException error) {
        output.event(line("fileError").with("message", String.valueOf(error.getMessage())));
    }

    @Override
    public void onReconnected(long tick) {
        output.event(line("reconnected").with("tick", tick), Formats.atTick(tick, name + " reconnected"));
    }

    void onDone(BotReport report) {
        Status status = report.status();
        if (status.isClosed()) {
            Reason reason = Objects.requireNonNullElse(status.reason(), Reason.FAILED);
            output.event(line(report.joined() ? "lost" : "refused")
                    .with("reason", Formats.word(reason))
                    .with("message", status.message()));
            output.problem(name + ": " + status.message());
        } else if (report.repairs() < report.desyncs()) {
            output.problem(name + ": it left before its desync was repaired.");
        } else if (report.inputsLost() > 0) {
            output.problem(name + ": " + Formats.count(report.inputsLost(), "input") + " did not take effect.");
        }
        if (verbose && report.joined()) {
            output.event(line("finished")
                    .with("x", report.x())
                    .with("y", report.y())
                    .with("commandDigest", Formats.digest(report.commandDigest())));
        }
    }

    private JsonEvent line(String event) {
        return JsonEvent.of(event).with("name", name);
    }
}
