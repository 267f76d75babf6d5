package dev.tactus.bench.migration;

import dev.tactus.bench.BenchProgress;
import dev.tactus.bench.BenchResult;
import dev.tactus.bench.Distribution;
import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.emulator.LinkEmulator;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.OptionRanges;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.bench.process.PeerProcess;
import dev.tactus.internal.relayserver.RelayOptions;
import dev.tactus.internal.relayserver.udp.RelayServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/**
 * Ends the host of a match again and again, and measures the players' wait. Each peer is a JVM of its own, and a fresh
 * one joins after each loss. So every successor starts its first server, as a player's game would.
 *
 * <p>The players are on plain loopback in the rows {@code address}, and a round trip apart in the rows {@code relay}.
 */
public final class MigrationBench {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final long CALM_NS = 1_500_000_000;

    /**
     * What to run.
     *
     * @param rttMs between two peers, through the relay
     * @param losses how many hosts go for each row
     */
    public record Options(int tickRate, int players, int rttMs, int losses) {
        public Options {
            OptionRanges.tickRate(tickRate);
            OptionRanges.check("--players", players, 2, 16);
            OptionRanges.check("--rtt", rttMs, 0, 1000);
            OptionRanges.check("--losses", losses, 1, 20);
        }
    }

    /**
     * One way to reach a host and to lose it. Each loss counts with its slowest player.
     *
     * @param gapMs from the last tick of the old host to the first of the new
     * @param commandMs the longest wait for a command's outcome
     * @param targetMs the most that the gap should be
     */
    public record Row(
            String path,
            String host,
            Distribution gapMs,
            Distribution commandMs,
            int targetMs,
            boolean valid,
            String problem)
            implements BenchResult {}

    private final List<PeerProcess.Handle> started = new ArrayList<>();
    private final List<PeerProcess.Handle> players = new ArrayList<>();
    private final Options options;
    private final BenchProgress<Row> progress;
    private final TaskGroup waits;
    private final String path;
    private final String relay;
    private PeerProcess.Handle host;
    private String target = "";

    private MigrationBench(Options options, BenchProgress<Row> progress, String path, String relay) {
        this.options = options;
        this.progress = progress;
        this.path = path;
        this.relay = relay;
        waits = new TaskGroup(progress::isCancelled);
        host = start();
    }

    public static void run(Options options, BenchProgress<Row> progress) {
        try (RelayServer relay = RelayServer.start(
                        RelayOptions.DEFAULTS, BenchLoopback.address(0).getHostString(), 0);
                LinkEmulator link = LinkEmulator.open(
                        BenchLoopback.address(0),
                        BenchLoopback.address(relay.port()),
                        EmulatedConditions.of(options.rttMs() / 2, 0, 0),
                        1)) {
            new MigrationBench(options, progress, "address", "").measure();
            new MigrationBench(options, progress, "relay", BenchLoopback.name(link.port())).measure();
        } catch (CancellationException e) {
            // The rows so far stand.
        }
    }

    private void measure() {
        try {
            target = host.remote().host(joining());
            measure(false);
            measure(true);
        } catch (TrialFailure e) {
            progress.onRow(new Row(path, "any", Distribution.EMPTY, Distribution.EMPTY, 0, false, e.problem()));
        } finally {
            // The players go first, or each would take over from the last.
            players.stream().filter(player -> !player.equals(host)).forEach(PeerProcess.Handle::close);
            started.forEach(PeerProcess.Handle::close);
        }
    }

    private void measure(boolean isKilled) {
        String how = isKilled ? "killed" : "quits";
        Histogram gapsNs = new Histogram(3);
        Histogram commandsNs = new Histogram(3);
        String problem = "";
        for (int loss = 1; loss <= options.losses(); loss++) {
            progress.onStage(path + ", host " + how + ", " + loss + " of " + options.losses());
            List<PeerProcess.Reading> readings = loseHost(isKilled);
            gapsNs.recordValue(readings.stream()
                    .mapToLong(PeerProcess.Reading::tickGapNs)
                    .max()
                    .orElseThrow());
            commandsNs.recordValue(readings.stream()
                    .mapToLong(PeerProcess.Reading::commandNs)
                    .max()
                    .orElseThrow());
            for (PeerProcess.Reading reading : readings) {
                problem = RowProblems.all(problem, reading.problem());
            }
        }
        progress.onRow(new Row(
                path,
                how,
                Distribution.of(gapsNs, TimeUnit.MILLISECONDS),
                Distribution.of(commandsNs, TimeUnit.MILLISECONDS),
                isKilled ? 3000 : 1000,
                problem.isEmpty(),
                problem));
    }

    private List<PeerProcess.Reading> loseHost(boolean isKilled) {
        players.remove(host);
        while (players.size() < options.players()) {
            PeerProcess.Handle player = start();
            players.add(player);
            player.remote().join(joining());
            waits.require(() -> player.remote().read().isSettled(), PATIENCE, "joining");
        }
        pause(CALM_NS);
        List<PeerProcess.Reading> before = read();
        if (before.stream().anyMatch(reading -> !reading.hostedAt().isEmpty())) {
            throw new TrialFailure("the host stood still for so long that a player took over before its time");
        }
        players.forEach(player -> player.remote().mark());
        if (isKilled) {
            host.kill();
        }
        host.close();
        // Asking the players would take the processor from them, so the time that is measured passes first.
        pause(isKilled ? 2 * CALM_NS : CALM_NS);
        if (!waits.await(() -> hasResumed(before), PATIENCE)) {
            throw new TrialFailure("the players did not go on with one new host: " + read());
        }
        List<PeerProcess.Reading> after = read();
        int successor = IntStream.range(0, after.size())
                .filter(index -> !after.get(index).hostedAt().isEmpty())
                .findAny()
                .orElseThrow();
        host = players.get(successor);
        target = after.get(successor).hostedAt();
        return after;
    }

    private boolean hasResumed(List<PeerProcess.Reading> before) {
        List<PeerProcess.Reading> now = read();
        return now.stream().filter(reading -> !reading.hostedAt().isEmpty()).count() == 1
                && IntStream.range(0, now.size())
                        .allMatch(index -> now.get(index).isSettled()
                                && now.get(index).hostChanges()
                                        > before.get(index).hostChanges());
    }

    private List<PeerProcess.Reading> read() {
        return players.stream().map(player -> player.remote().read()).toList();
    }

    private void pause(long lengthNs) {
        waits.sleepUntil(System.nanoTime() + lengthNs);
    }

    private PeerProcess.Joining joining() {
        return new PeerProcess.Joining(relay, target, options.tickRate());
    }

    private PeerProcess.Handle start() {
        PeerProcess.Handle peer = new PeerProcess.Handle(progress::isCancelled);
        started.add(peer);
        return peer;
    }
}
