package dev.tactus.bench.scale;

import dev.tactus.bench.harness.CpuUsage;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.load.LoadResult;
import dev.tactus.bench.process.ServerProcess.ServerMeasurement;
import java.time.Duration;
import java.util.Locale;

/**
 * Whether the server or the load generator was saturated during a row.
 *
 * @param server how the server was saturated, or empty
 * @param load how the load generator was, or empty
 */
record Bottleneck(String server, String load) {
    private static final double SATURATED_PERCENT = 90;

    /** A median latency this far above what the link and the tick explain means that the players cannot keep up. */
    private static final long BEHIND_NS = 100_000_000;

    /**
     * Finds the bottleneck from the CPU use and tick times since the measurement began.
     *
     * @param loadCores what the generator may use
     */
    static Bottleneck of(ServerMeasurement served, int tickRate, CpuUsage load, int loadCores) {
        boolean overruns = served.ticks().fanOutNs().getValueAtPercentile(50) > 1_000_000_000L / tickRate;
        return new Bottleneck(
                RowProblems.all(
                        served.ticks().rateProblem(),
                        overruns ? "most ticks took longer than a period to send" : "",
                        saturated("a thread of the server", served.cpu().busiestPercent())),
                saturated("the load generator", Math.max(load.processPercent() / loadCores, load.busiestPercent())));
    }

    /** A problem if inputs typically took far longer than the link and the tick explain. */
    static String backlog(LoadResult result, int tickRate, Duration link) {
        long medianNs = result.latencyNs().getValueAtPercentile(50);
        return medianNs > link.toNanos() + 2_000_000_000L / tickRate + BEHIND_NS
                ? "players fell " + medianNs / 1_000_000 + " ms behind"
                : "";
    }

    /** The saturated side, as the row's {@code gaveOut} field names it. */
    String side() {
        if (server.isEmpty()) {
            return load.isEmpty() ? "neither" : "load generator";
        }
        return load.isEmpty() ? "server" : "both";
    }

    private static String saturated(String who, double percent) {
        return percent < SATURATED_PERCENT ? "" : String.format(Locale.ROOT, "%s was %.0f%% busy", who, percent);
    }
}
