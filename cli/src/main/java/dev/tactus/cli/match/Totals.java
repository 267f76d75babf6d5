package dev.tactus.cli.match;

import dev.tactus.arena.BotReport;
import dev.tactus.bench.Distribution;
import dev.tactus.cli.output.Line;
import dev.tactus.cli.output.Table;
import dev.tactus.cli.output.Text;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import org.HdrHistogram.Histogram;

/** The figures of a group of bots together. */
public final class Totals {
    private final List<BotReport> reports;
    private final Distribution latencyMs;

    Totals(List<BotReport> reports) {
        this.reports = reports;
        Histogram all = new Histogram(3);
        reports.forEach(report -> all.add(report.latencyNs()));
        this.latencyMs = Distribution.of(all, TimeUnit.MILLISECONDS);
    }

    /** Whether any bot got into the match. */
    public boolean hasPlayed() {
        return reports.stream().anyMatch(BotReport::joined);
    }

    /** Whether no bot was refused or lost, ended out of sync or lost an input. One stopped on its way in has not failed. */
    public boolean isClean() {
        return reports.stream()
                .allMatch(report ->
                        report.joined() ? report.isClean() : !report.status().isClosed());
    }

    /** How many hashes the bots compared with the server's. */
    public long hashChecks() {
        return sum(BotReport::hashChecks);
    }

    /** How many of those differed, whether or not the bot was repaired. */
    public long desyncs() {
        return sum(BotReport::desyncs);
    }

    /** Adds the figures to a summary for programs. */
    public Line addTo(Line summary) {
        return summary.with("commandsSent", sum(BotReport::commandsSent))
                .with("commandsApplied", sum(BotReport::commandsApplied))
                .with("commandsUnknown", sum(BotReport::commandsUnknown))
                .with("inputsLost", sum(BotReport::inputsLost))
                .with("hashChecks", hashChecks())
                .with("desyncs", desyncs())
                .with("repairs", sum(BotReport::repairs))
                .with("latencyMs", latencyMs);
    }

    /** Adds the figures to a summary for people. */
    public Table addTo(Table summary) {
        long unknown = sum(BotReport::commandsUnknown);
        return summary.row(
                        "commands",
                        sum(BotReport::commandsSent) + " sent, " + sum(BotReport::commandsApplied) + " applied"
                                + (unknown == 0 ? "" : ", " + unknown + " of unknown fate"))
                .row(
                        "state hashes",
                        hashChecks() + " checked, " + Text.count(desyncs(), "desync")
                                + (desyncs() == 0 ? "" : ", " + sum(BotReport::repairs) + " repaired"))
                .row("input latency", Text.millis(latencyMs));
    }

    private long sum(ToLongFunction<BotReport> figure) {
        return reports.stream().mapToLong(figure).sum();
    }
}
