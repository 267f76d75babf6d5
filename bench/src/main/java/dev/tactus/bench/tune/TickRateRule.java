package dev.tactus.bench.tune;

import dev.tactus.bench.tune.TuneBench.Row;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Picks a tick rate: of those within the CPU and bandwidth limits, the lowest whose p99 latency is close to the best
 * among them. A higher rate would cost more bandwidth and CPU for a gain that players do not notice.
 *
 * <p>The wait for a tick adds half a period to the median latency, and a whole one to the p99. The default tolerance is
 * a little under one frame at 60 frames a second.
 *
 * @param toleranceMs how much p99 latency is worth giving up for a lower rate
 * @param maxCpuPercent of one core, for the server and for each client
 * @param maxBytesPerSecond for one client, in either direction
 */
public record TickRateRule(double toleranceMs, double maxCpuPercent, long maxBytesPerSecond) {
    /** Why a rate is ruled out, or the empty string. */
    public String reasonToReject(Row row) {
        if (!row.valid()) {
            return "invalid";
        }
        if (row.serverCpuPercent() > maxCpuPercent) {
            return "server CPU";
        }
        if (row.clientCpuPercent() > maxCpuPercent) {
            return "client CPU";
        }
        return Math.max(row.downBytesPerSecond(), row.upBytesPerSecond()) > maxBytesPerSecond ? "bandwidth" : "";
    }

    /** The recommended row, or empty if every rate is ruled out. */
    public Optional<Row> pick(List<Row> rows) {
        List<Row> affordable =
                rows.stream().filter(row -> reasonToReject(row).isEmpty()).toList();
        double bestMs = affordable.stream()
                .mapToDouble(row -> row.latencyMs().p99())
                .min()
                .orElse(0);
        return affordable.stream()
                .filter(row -> row.latencyMs().p99() <= bestMs + toleranceMs)
                .min(Comparator.comparingInt(Row::tickRate));
    }
}
