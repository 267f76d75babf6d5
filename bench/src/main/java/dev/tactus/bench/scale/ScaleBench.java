package dev.tactus.bench.scale;

import dev.tactus.bench.BenchProgress;
import dev.tactus.bench.BenchResult;
import dev.tactus.bench.Distribution;
import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.harness.OptionRanges;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.bench.process.BenchProcesses;
import dev.tactus.bench.process.CpuPinning;
import dev.tactus.bench.process.DatagramRate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Measures a server in its own process under real clients, and then a bare socket under the same traffic.
 *
 * <p>Each player changes a 4-byte held input 10 times a second, and sends 5 commands of 8 bytes. The load generator
 * polls its clients in turn, so inputs leave in small bursts. On loopback a sender also pays for the delivery. Both
 * hold for the bare socket too.
 *
 * <p>A row's memory is the heap after a collection, the direct buffers and Aeron's directory, less the same before
 * hosting. Fixed costs count, so the figure for each player is high when there are few.
 *
 * <p>To profile the server, run with
 * {@code --server-jvm=-XX:StartFlightRecording=filename=server.jfr,settings=profile}.
 */
public final class ScaleBench {
    /**
     * The default cases. The one with many rooms is first: it warms the JIT up soonest, and leaves it the most CPU
     * time.
     */
    public static final List<Case> USUAL =
            List.of(new Case(32, 256), new Case(1, 256), new Case(1, 64), new Case(1, 16));

    /** Ever larger cases, which run until one fails. */
    public static final List<Case> RAMP =
            List.of(new Case(1, 384), new Case(1, 512), new Case(125, 1000), new Case(1, 768), new Case(1, 1000));

    private final Options options;
    private final BenchProgress<Row> progress;
    private @Nullable BenchProcesses processes;

    private ScaleBench(Options options, BenchProgress<Row> progress) {
        this.options = options;
        this.progress = progress;
    }

    /**
     * One size of server.
     *
     * @param players in all rooms together
     */
    public record Case(int rooms, int players) {
        /** Refuses values out of range. */
        public Case {
            OptionRanges.check("The number of players", players, 1, 1024);
            OptionRanges.check("The number of rooms", rooms, 1, players);
        }

        /** The size in words, such as "256 players in 32 rooms". */
        public String describe() {
            return players + (players == 1 ? " player" : " players") + (rooms == 1 ? "" : " in " + rooms + " rooms");
        }
    }

    /**
     * What to measure.
     *
     * @param ramp cases that follow the others, until Tactus fails one
     * @param withBareUdp whether a bare UDP row follows each Tactus row
     * @param warmUp from when the last player has joined
     * @param compilerWait how much longer a row may wait for the JIT compilers to go idle
     * @param duration of each row
     * @param serverJvmOptions for the server's process, such as a collector or a profiler
     */
    public record Options(
            int tickRate,
            List<Case> cases,
            List<Case> ramp,
            boolean withBareUdp,
            EmulatedConditions link,
            Duration warmUp,
            Duration compilerWait,
            Duration duration,
            CpuPinning pinning,
            List<String> serverJvmOptions,
            long seed) {
        /** Refuses values out of range. */
        public Options {
            OptionRanges.tickRate(tickRate);
            OptionRanges.time("The warm-up", warmUp, 0);
            OptionRanges.time("The duration", duration, 1);
        }
    }

    /**
     * One contender in one case. The datagrams are one player's.
     *
     * @param cpuUsPerTick the server's threads and collector in one period, for all rooms
     * @param tickLatenessMs from a tick's scheduled close to its first send
     * @param fanOutMs from the scheduled close to its last send
     * @param bytesPerPlayer all heap, direct buffers and Aeron files that the server added to its JVM, shared out
     * @param residentBytes of the server's whole process, or -1 if the system does not say
     * @param latencyMs from when an input was due to when its own client stepped it; empty for bare UDP
     * @param sendLagMs the part of that until the load generator sent it
     * @param serverCpuPercent of one core, for the server's whole process
     * @param compilerCpuPercent the part of that which its compiler took
     * @param loadCpuPercent of one core, for the load generator
     * @param gaveOut for an invalid row, which side was at its limit
     * @param problem why the row is invalid, or empty
     */
    public record Row(
            String contender,
            int rooms,
            int players,
            double cpuUsPerTick,
            Distribution tickLatenessMs,
            Distribution fanOutMs,
            long bytesPerPlayer,
            long residentBytes,
            Distribution latencyMs,
            Distribution sendLagMs,
            double downDatagramsPerSecond,
            int downDatagramBytes,
            double upDatagramsPerSecond,
            int upDatagramBytes,
            double serverCpuPercent,
            double compilerCpuPercent,
            double loadCpuPercent,
            String gaveOut,
            boolean valid,
            String problem)
            implements BenchResult {
        /** The case that this row measured. */
        public Case size() {
            return new Case(rooms, players);
        }
    }

    /** Runs each case, and then the ramp. No process outlives the call. */
    public static void run(Options options, BenchProgress<Row> progress) {
        ScaleBench bench = new ScaleBench(options, progress);
        try {
            options.cases().forEach(bench::measure);
            for (Case size : options.ramp()) {
                if (!bench.measure(size)) {
                    break;
                }
            }
        } catch (CancellationException e) {
            progress.onStage("cancelled");
        } finally {
            bench.endProcesses();
        }
    }

    /**
     * Returns whether the Tactus row was valid. If not, the bare UDP row is skipped, as it has no valid traffic to
     * copy.
     */
    private boolean measure(Case size) {
        Row tactus = report("tactus", size, ScaleTrial::tactus);
        if (tactus.valid() && options.withBareUdp()) {
            DatagramRate down = new DatagramRate(tactus.downDatagramsPerSecond(), tactus.downDatagramBytes());
            DatagramRate up = new DatagramRate(tactus.upDatagramsPerSecond(), tactus.upDatagramBytes());
            report("udp", size, trial -> trial.bareUdp(down, up));
        }
        return tactus.valid();
    }

    private Row report(String contender, Case size, Function<ScaleTrial, Row> measurement) {
        progress.onStage(contender + ", " + size.describe());
        if (processes == null) {
            processes = new BenchProcesses(options.pinning(), options.serverJvmOptions(), progress::isCancelled);
        }
        ScaleTrial trial = new ScaleTrial(processes, options, size);
        Row row;
        try {
            row = measurement.apply(trial);
        } catch (TrialFailure e) {
            row = trial.failed(contender, e);
            endProcesses();
        }
        progress.onRow(row);
        return row;
    }

    private void endProcesses() {
        if (processes != null) {
            processes.close();
            processes = null;
        }
    }
}
