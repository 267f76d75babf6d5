package dev.tactus.cli.match;

import dev.tactus.arena.bot.BotReport;
import dev.tactus.bench.Distribution;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.TextTable;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.HdrHistogram.Histogram;

/** The figures of a group of bots together. */
public final class BotTotals {
    private final List<BotReport> reports;
    private final Distribution latencyMs;
    private final Distribution predictedLatencyMs;

    BotTotals(List<BotReport> reports) {
        this.reports = reports;
        latencyMs = merge(BotReport::latencyNs);
        predictedLatencyMs = merge(report -> report.prediction().latencyNs());
    }

    /** Whether any bot got into the match. */
    public boolean hasPlayed() {
        return reports.stream().anyMatch(BotReport::joined);
    }

    /**
     * Whether no bot was refused, disconnected, left out of sync or lost an input. A bot that was stopped while it was
     * still joining does not count as a failure.
     */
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
    public JsonEvent addTo(JsonEvent summary) {
        return summary.with("commandsSent", sum(BotReport::commandsSent))
                .with("commandsApplied", sum(BotReport::commandsApplied))
                .with("commandsUnknown", sum(BotReport::commandsUnknown))
                .with("inputsLost", sum(BotReport::inputsLost))
                .with("hashChecks", hashChecks())
                .with("desyncs", desyncs())
                .with("repairs", sum(BotReport::repairs))
                .with("latencyMs", latencyMs)
                .with("predictedLatencyMs", predictedLatencyMs)
                .with("rollbacks", rollbacks())
                .with("onPredictedTickPercent", onPredictedTickPercent());
    }

    /** Adds the figures to a summary for people. */
    public TextTable addTo(TextTable summary) {
        long unknown = sum(BotReport::commandsUnknown);
        summary.row(
                        "commands",
                        sum(BotReport::commandsSent) + " sent, " + sum(BotReport::commandsApplied) + " applied"
                                + (unknown == 0 ? "" : ", " + unknown + " of unknown fate"))
                .row(
                        "state hashes",
                        hashChecks() + " checked, " + Formats.count(desyncs(), "desync")
                                + (desyncs() == 0 ? "" : ", " + sum(BotReport::repairs) + " repaired"))
                .row("input latency", Formats.millis(latencyMs));
        if (predictedLatencyMs.count() > 0) {
            summary.row("predicted latency", Formats.millis(predictedLatencyMs))
                    .row(
                            "prediction",
                            Formats.decimal(onPredictedTickPercent(), 1) + "% of inputs on their tick, "
                                    + Formats.count(rollbacks(), "rollback"));
        }
        return summary;
    }

    private long rollbacks() {
        return sum(report -> report.prediction().rollbacks());
    }

    private double onPredictedTickPercent() {
        return 100.0 * sum(report -> report.prediction().onPredictedTick()) / Math.max(1, predictedLatencyMs.count());
    }

    private Distribution merge(Function<BotReport, Histogram> nanoseconds) {
        Histogram all = new Histogram(3);
        reports.stream().map(nanoseconds).forEach(all::add);
        return Distribution.of(all, TimeUnit.MILLISECONDS);
    }

    private long sum(ToLongFunction<BotReport> figure) {
        return reports.stream().mapToLong(figure).sum();
    }
}
