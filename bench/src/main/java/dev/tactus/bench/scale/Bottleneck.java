package dev.tactus.bench.scale;

import dev.tactus.bench.harness.CpuUsage;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.load.LoadResult;
import dev.tactus.bench.process.ServerProcess.ServerMeasurement;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * Which side of a row was at the end of its strength.
 *
 * @param server why the server was, or empty
 * @param load why the load generators were, or empty
 */
record Bottleneck(String server, String load) {
    private static final double SATURATED_PERCENT = 90;

    /** With a longer backlog than this, most inputs are no longer the load that was asked for. */
    private static final long BEHIND_NS = 100_000_000;

    /**
     * Judges the time since a mark.
     *
     * @param loadCores what the generators may use together
     */
    static Bottleneck of(ServerMeasurement served, int tickRate, List<CpuUsage> loads, int loadCores) {
        boolean overruns = served.ticks().fanOutNs().getValueAtPercentile(50) > 1_000_000_000L / tickRate;
        double loadPercent =
                loads.stream().mapToDouble(CpuUsage::processPercent).sum() / loadCores;
        double busiestLoad =
                loads.stream().mapToDouble(CpuUsage::busiestPercent).max().orElse(0);
        return new Bottleneck(
                RowProblems.all(
                        served.ticks().rateProblem(),
                        overruns ? "most ticks took longer than a period to send" : "",
                        saturated("a thread of the server", served.cpu().busiestPercent())),
                saturated("the load generator", Math.max(loadPercent, busiestLoad)));
    }

    /** A problem if inputs typically took far longer than the link and the tick explain. */
    static String backlog(LoadResult result, int tickRate, Duration link) {
        long medianNs = result.latencyNs().getValueAtPercentile(50);
        return medianNs > link.toNanos() + 2_000_000_000L / tickRate + BEHIND_NS
                ? "players fell " + medianNs / 1_000_000 + " ms behind"
                : "";
    }

    /** Whom to blame for a row that failed. */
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
