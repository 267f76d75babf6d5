package dev.tactus.bench.relay;

import com.sun.management.ThreadMXBean;
import dev.tactus.bench.BenchProgress;
import dev.tactus.bench.BenchResult;
import dev.tactus.bench.Distribution;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.OptionRanges;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.internal.relayserver.RelayLimits;
import dev.tactus.internal.relayserver.RelayMetric;
import dev.tactus.internal.relayserver.RelayOptions;
import dev.tactus.internal.relayserver.udp.RelayServer;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Compares the path through a relay with the direct one, on loopback: for one player, for many, and for a join.
 *
 * <p>The relay has a thread of its own and the shipped limits, except those for one address. Each guest sends 100 bytes
 * a tick, and the host answers with 200. With one guest, the relay's thread is asleep when each datagram comes. A lost
 * datagram makes the row invalid.
 */
public final class RelayBench {
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    private RelayBench() {}

    /**
     * What to measure.
     *
     * @param players of the second row
     * @param warmUp of each path in a row
     * @param duration of each path in a row
     * @param joins of each kind
     */
    public record Options(int tickRate, int players, Duration warmUp, Duration duration, int joins) {
        /** Refuses values out of range. */
        public Options {
            OptionRanges.tickRate(tickRate);
            OptionRanges.check("The number of players", players, 1, RelayLimits.DEFAULTS.guestsPerHost());
            OptionRanges.time("The time of a row", duration, 0);
        }
    }

    /**
     * One comparison. Figures that do not apply to a row are null.
     *
     * @param name {@code alone}, {@code crowd} or {@code join}
     * @param directMs one way from guest to host, or for a join until the client has the state
     * @param relayedMs the same through the relay
     * @param addedMs the difference of their medians
     * @param addedRoundTrips that difference in the join's round trips
     * @param cpuPercent of one core, by the thread that forwards
     * @param allocatedBytesPerDatagram by that thread, keep-alives included
     */
    public record Row(
            String name,
            int players,
            Distribution directMs,
            Distribution relayedMs,
            double addedMs,
            @Nullable Double addedRoundTrips,
            @Nullable Double datagramsPerSecond,
            @Nullable Double cpuPercent,
            @Nullable Double allocatedBytesPerDatagram,
            boolean valid,
            String problem)
            implements BenchResult {}

    /** What the relay's thread has done so far. */
    private record Reading(long wallNs, long cpuNs, long allocatedBytes, long datagrams) {
        static Reading of(RelayServer relay) {
            return new Reading(
                    System.nanoTime(),
                    THREADS.getThreadCpuTime(relay.threadId()),
                    THREADS.getThreadAllocatedBytes(relay.threadId()),
                    relay.metrics().get(RelayMetric.FORWARDED_DATAGRAMS));
        }
    }

    private interface Trial {
        Row measure() throws IOException;
    }

    /** Measures the three rows. The crowd comes first, since it warms the code up for the player who is alone. */
    public static void run(Options options, BenchProgress<Row> progress) {
        if (!RelayServer.avoidsAllocation()) {
            progress.onStage("without --add-opens java.base/sun.nio.ch=ALL-UNNAMED the JDK allocates for each sender");
        }
        try {
            report("crowd", options.players(), () -> forward("crowd", options.players(), options, progress), progress);
            report("alone", 1, () -> forward("alone", 1, options, progress), progress);
            report("join", 1, () -> join(options, progress), progress);
        } catch (CancellationException e) {
            progress.onStage("cancelled");
        }
    }

    private static void report(String name, int players, Trial trial, BenchProgress<Row> progress) {
        progress.onStage(name);
        try {
            progress.onRow(trial.measure());
        } catch (TrialFailure | IOException e) {
            Distribution none = Distribution.EMPTY;
            progress.onRow(new Row(
                    name, players, none, none, 0, null, null, null, null, false, String.valueOf(e.getMessage())));
        }
    }

    private static Row forward(String name, int players, Options options, BenchProgress<Row> progress)
            throws IOException {
        // On loopback all players have one address.
        RelayLimits usual = RelayLimits.DEFAULTS;
        RelayLimits limits = usual.withPerAddress(usual.hostsPerAddress(), usual.guests(), usual.totalRate());
        try (RelayServer relay = RelayServer.start(new RelayOptions(limits, ""), "127.0.0.1", 0);
                EchoLoad load = new EchoLoad(BenchLoopback.address(relay.port()), progress::isCancelled)) {
            load.connect(players);
            load.run(false, options.tickRate(), options.warmUp());
            load.run(true, options.tickRate(), options.warmUp());
            Reading before = Reading.of(relay);
            EchoLoad.Result relayed = load.run(true, options.tickRate(), options.duration());
            Reading after = Reading.of(relay);
            EchoLoad.Result direct = load.run(false, options.tickRate(), options.duration());
            Distribution directMs = Distribution.of(direct.timesNs(), TimeUnit.MILLISECONDS);
            Distribution relayedMs = Distribution.of(relayed.timesNs(), TimeUnit.MILLISECONDS);
            double wallNs = (double) (after.wallNs() - before.wallNs());
            double datagrams = (double) Math.max(1, after.datagrams() - before.datagrams());
            String problem = RowProblems.all(
                    RowProblems.unlessMeasured(relayedMs.count()),
                    RowProblems.count(direct.lost() + relayed.lost(), "datagrams lost"));
            return new Row(
                    name,
                    players,
                    directMs,
                    relayedMs,
                    relayedMs.p50() - directMs.p50(),
                    null,
                    datagrams * 1e9 / wallNs,
                    100.0 * (after.cpuNs() - before.cpuNs()) / wallNs,
                    (after.allocatedBytes() - before.allocatedBytes()) / datagrams,
                    problem.isEmpty(),
                    problem);
        }
    }

    private static Row join(Options options, BenchProgress<Row> progress) {
        InviteJoinTrial.Result times =
                new InviteJoinTrial(progress::isCancelled).run(options.tickRate(), options.joins());
        Distribution directMs = Distribution.of(times.directNs(), TimeUnit.MILLISECONDS);
        Distribution byCodeMs = Distribution.of(times.byCodeNs(), TimeUnit.MILLISECONDS);
        double addedMs = byCodeMs.p50() - directMs.p50();
        return new Row(
                "join", 1, directMs, byCodeMs, addedMs, addedMs / InviteJoinTrial.RTT_MS, null, null, null, true, "");
    }
}
