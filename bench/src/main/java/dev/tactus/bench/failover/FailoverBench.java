package dev.tactus.bench.failover;

import dev.tactus.bench.BenchProgress;
import dev.tactus.bench.BenchResult;
import dev.tactus.bench.harness.OptionRanges;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.bench.process.ClusterProcess;
import dev.tactus.config.Settings;
import dev.tactus.internal.cluster.etcd.EtcdStore;
import dev.tactus.internal.cluster.record.RecordMirror;
import dev.tactus.internal.cluster.record.RoomRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.HdrHistogram.Histogram;
import org.agrona.IoUtil;

/** What standbys cost and what a takeover feels like, with three servers and three etcd nodes on loopback. */
public final class FailoverBench {
    /** A count can be off by one renewal of a lease for each server, and etcd counts a renewal as two messages. */
    private static final int REQUEST_SLACK = 2 * ServerTrio.SERVERS;

    /**
     * What to run.
     *
     * @param rooms in steady play; 0 leaves that out
     * @param players in each room
     * @param calm the least play before each move or kill
     */
    public record Options(
            int tickRate,
            int rooms,
            int players,
            int rttMs,
            int moves,
            int kills,
            Duration warmUp,
            Duration length,
            Duration calm,
            List<String> serverJvmOptions) {
        public Options {
            OptionRanges.tickRate(tickRate);
            OptionRanges.check("--rooms", rooms, 0, 96);
            OptionRanges.check("--players", players, 1, 64);
            OptionRanges.check("--rtt", rttMs, 0, 1000);
            OptionRanges.check("--moves", moves, 0, 1000);
            OptionRanges.check("--kills", kills, 0, 1000);
            OptionRanges.time("--seconds", length, 1);
        }
    }

    /**
     * One measure.
     *
     * @param target the most that the value should be, or NaN
     * @param samples the kills, moves, ticks or commands that the value is of
     */
    public record Row(
            String measure, double value, String unit, double target, long samples, boolean valid, String problem)
            implements BenchResult {}

    private final Options options;
    private final BenchProgress<Row> progress;
    private final Path directory;
    private final LocalEtcd etcd;

    private FailoverBench(Options options, BenchProgress<Row> progress, Path directory, LocalEtcd etcd) {
        this.options = options;
        this.progress = progress;
        this.directory = directory;
        this.etcd = etcd;
    }

    public static void run(Options options, BenchProgress<Row> progress) {
        if (!LocalEtcd.isInstalled()) {
            throw new IllegalArgumentException(
                    "This benchmark starts etcd, which is not on the PATH. Debian's package is etcd-server.");
        }
        Path directory;
        try {
            directory = Files.createTempDirectory("tactus-failover");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        try (LocalEtcd etcd = new LocalEtcd(directory, 3, "http", List.of())) {
            new FailoverBench(options, progress, directory, etcd).measure();
        } catch (TrialFailure e) {
            progress.onRow(new Row("the whole run", Double.NaN, "", Double.NaN, 0, false, e.problem()));
        } catch (CancellationException e) {
            // The rows so far stand.
        } finally {
            IoUtil.delete(directory.toFile(), true);
        }
    }

    private void measure() {
        Settings settings = Settings.defaults().with(Settings.CLUSTER_ETCD, etcd.endpoints());
        Optional<SteadyTrial.Reading> alone = options.rooms() == 0 ? Optional.empty() : Optional.of(measureAlone());
        progress.onStage("starting a cluster");
        try (EtcdStore store = EtcdStore.connect(settings, Duration.ofSeconds(20));
                ServerTrio servers = start(etcd.endpoints())) {
            alone.ifPresent(reading -> measureSteady(servers, store, reading));
            if (options.moves() + options.kills() > 0) {
                measureTakeovers(servers, store);
            }
        }
    }

    private ServerTrio start(List<String> endpoints) {
        return new ServerTrio(
                new ClusterProcess.Hosting(
                        endpoints,
                        Settings.CLUSTER_ETCD_PREFIX.defaultValue(),
                        directory.resolve("server.key").toString(),
                        0,
                        options.tickRate(),
                        options.players()),
                options.serverJvmOptions(),
                progress::isCancelled);
    }

    private SteadyTrial.Reading measureAlone() {
        progress.onStage("three lone servers");
        try (ServerTrio servers = start(List.of());
                SteadyTrial trial = new SteadyTrial(options, servers, etcd, progress::isCancelled)) {
            trial.growTo(options.rooms());
            SteadyTrial.Reading reading = trial.measure(options.warmUp(), options.length());
            String problem = trial.finish();
            if (!problem.isEmpty()) {
                throw new TrialFailure("on lone servers, " + problem);
            }
            return reading;
        }
    }

    private void measureSteady(ServerTrio servers, EtcdStore store, SteadyTrial.Reading alone) {
        try (SteadyTrial trial = new SteadyTrial(options, servers, etcd, progress::isCancelled)) {
            progress.onStage("a cluster with the main room alone");
            awaitStandbys(store);
            double fewRooms = trial.measure(
                            Duration.ofSeconds(1), options.length().dividedBy(2))
                    .etcdRequestsPerSecond();
            progress.onStage("a cluster with all rooms");
            trial.growTo(options.rooms());
            List<RoomRecord> before = awaitStandbys(store);
            SteadyTrial.Reading with = trial.measure(options.warmUp(), options.length());
            String problem = RowProblems.all(
                    before.equals(List.copyOf(store.read().rooms())) ? "" : "a room lost its standby", trial.finish());
            long ticks = with.latenessNs().getTotalCount();
            report("latency added, p50", addedMs(with, alone, 50), "ms", 0.3, ticks, problem);
            report("latency added, p99", addedMs(with, alone, 99), "ms", 1, ticks, problem);
            report("server CPU, alone", alone.cpuPercent(), "% of a core", Double.NaN, ticks, problem);
            report("server CPU, with standbys", with.cpuPercent(), "% of a core", Double.NaN, ticks, problem);
            report("server CPU, ratio", with.cpuPercent() / alone.cpuPercent(), "times", 1.5, ticks, problem);
            // One count lasts the whole length, and the other half of it.
            double slack = 3.0 * REQUEST_SLACK / options.length().toSeconds();
            report("etcd requests, one room", fewRooms, "a second", Double.NaN, 1, problem);
            report(
                    "etcd requests, all rooms",
                    with.etcdRequestsPerSecond(),
                    "a second",
                    fewRooms + slack,
                    before.size(),
                    problem);
        }
    }

    private List<RoomRecord> awaitStandbys(EtcdStore store) {
        Predicate<RecordMirror> ready = records ->
                !records.rooms().isEmpty() && records.rooms().stream().allMatch(room -> room.standby() != null);
        new TaskGroup(progress::isCancelled)
                .require(() -> ready.test(store.read()), Duration.ofSeconds(30), "finding standbys");
        return List.copyOf(store.read().rooms());
    }

    private void measureTakeovers(ServerTrio servers, EtcdStore store) {
        try (TakeoverTrial trial = new TakeoverTrial(options, servers, store, progress::isCancelled)) {
            Histogram moves = repeat("move", options.moves(), trial::move);
            Histogram kills = repeat("kill", options.kills(), trial::kill);
            String problem = trial.players().finish();
            reportGaps("a planned move", moves, 150, problem);
            reportGaps("a kill", kills, 1000, problem);
            report(
                    "commands audited",
                    (double) trial.players().commandsSent(),
                    "",
                    Double.NaN,
                    options.kills(),
                    problem);
        }
    }

    private Histogram repeat(String what, int times, LongSupplier gapNs) {
        Histogram gapsNs = new Histogram(3);
        for (int i = 1; i <= times; i++) {
            progress.onStage(what + " " + i + " of " + times);
            gapsNs.recordValue(gapNs.getAsLong());
        }
        return gapsNs;
    }

    private void reportGaps(String what, Histogram gapsNs, double targetMs, String problem) {
        long count = gapsNs.getTotalCount();
        if (count > 0) {
            report(
                    "gap at " + what + ", median",
                    gapsNs.getValueAtPercentile(50) / 1e6,
                    "ms",
                    Double.NaN,
                    count,
                    problem);
            report("gap at " + what + ", longest", gapsNs.getMaxValue() / 1e6, "ms", targetMs, count, problem);
        }
    }

    private static double addedMs(SteadyTrial.Reading with, SteadyTrial.Reading alone, double percentile) {
        return (with.latenessNs().getValueAtPercentile(percentile)
                        - alone.latenessNs().getValueAtPercentile(percentile))
                / 1e6;
    }

    private void report(String measure, double value, String unit, double target, long samples, String problem) {
        progress.onRow(new Row(measure, value, unit, target, samples, problem.isEmpty(), problem));
    }
}
