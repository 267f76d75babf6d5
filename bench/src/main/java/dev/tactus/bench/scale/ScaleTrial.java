package dev.tactus.bench.scale;

import dev.tactus.bench.Distribution;
import dev.tactus.bench.emulator.OptionalLinkEmulator;
import dev.tactus.bench.harness.CpuUsage;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.bench.load.LoadResult;
import dev.tactus.bench.process.BenchProcesses;
import dev.tactus.bench.process.DatagramRate;
import dev.tactus.bench.process.HostingPlan;
import dev.tactus.bench.process.JvmFootprint;
import dev.tactus.bench.process.LoadProcess;
import dev.tactus.bench.process.ServerProcess;
import dev.tactus.bench.process.ServerProcess.ServerMeasurement;
import dev.tactus.bench.scale.ScaleBench.Case;
import dev.tactus.bench.scale.ScaleBench.Options;
import dev.tactus.bench.scale.ScaleBench.Row;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** Measures one case, either with Tactus or with bare UDP that copies the traffic of Tactus. */
final class ScaleTrial {
    /** The share of Tactus's traffic that bare UDP must move for its row to be valid. */
    private static final double LEAST_SHARE = 0.9;

    private final BenchProcesses processes;
    private final Options options;
    private final Case size;
    private final HostingPlan hosting;

    /** The readings taken before the server and clients were stopped. */
    private record Figures(
            ServerMeasurement served,
            CpuUsage load,
            JvmFootprint before,
            JvmFootprint with,
            LoadResult result,
            String problem) {}

    ScaleTrial(BenchProcesses processes, Options options, Case size) {
        this.processes = processes;
        this.options = options;
        this.size = size;
        hosting = new HostingPlan(false, options.tickRate(), size.rooms(), size.players(), 0, options.seed());
    }

    Row tactus() {
        JvmFootprint before = processes.server().footprint();
        Figures figures;
        try (OptionalLinkEmulator emulator =
                new OptionalLinkEmulator(processes.server().host(hosting), options.link(), options.seed())) {
            processes.server().mark();
            processes.join(
                    hosting, emulator.port(), 0, (load, plan) -> load.join(new LoadProcess.Clients(hosting, plan)));
            figures = measure(before, options.warmUp(), emulator);
        }
        LoadResult result = figures.result();
        Duration link = options.link().rtt().plus(options.link().jitter().multipliedBy(2));
        return row(
                "tactus",
                figures,
                DatagramRate.of(new LoadResult.Flow(figures.served().sent(), result.downBytes()), size.players()),
                DatagramRate.of(result.up(), size.players()),
                RowProblems.all(
                        Bottleneck.backlog(result, options.tickRate(), link),
                        figures.with().directoryBytes() > 0 ? "" : "Aeron's directory was not found"));
    }

    Row bareUdp(DatagramRate down, DatagramRate up) {
        JvmFootprint before = processes.server().footprint();
        int port = processes.server().hostBareUdp(new ServerProcess.BareUdp(hosting, down));
        Figures figures;
        try (OptionalLinkEmulator emulator = new OptionalLinkEmulator(port, options.link(), options.seed())) {
            processes.server().mark();
            processes.join(
                    hosting,
                    emulator.port(),
                    0,
                    (load, plan) -> load.joinBareUdp(new LoadProcess.BareUdp(plan, down, up)));
            // Half the warm-up, since bare UDP has little code to compile.
            figures = measure(before, options.warmUp().dividedBy(2), emulator);
        }
        DatagramRate sent = new DatagramRate(figures.served().sent() / size.players(), down.bytes());
        DatagramRate received = new DatagramRate(figures.served().received() / size.players(), up.bytes());
        double delivered = 1 - options.link().lossPercent() / 100;
        return row(
                "udp",
                figures,
                sent,
                received,
                RowProblems.all(
                        shortfall("sent", sent, down, 1), shortfall("received", received, up, delivered * delivered)));
    }

    /** The row of a contender that could not be measured. It names the bottleneck, if the processes still answer. */
    Row failed(String contender, TrialFailure failure) {
        Bottleneck bottleneck;
        try {
            ServerMeasurement served = processes.server().served();
            // Rooms that were still opening have had fewer ticks through no fault of the server's.
            bottleneck = bottleneck(
                    size.rooms() == 1 ? served : served.withoutRate(),
                    processes.load().cpu());
        } catch (TrialFailure e) {
            bottleneck = new Bottleneck("", "");
        }
        return new Row(
                contender,
                size.rooms(),
                size.players(),
                0,
                Distribution.EMPTY,
                Distribution.EMPTY,
                0,
                0,
                Distribution.EMPTY,
                Distribution.EMPTY,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                bottleneck.side(),
                false,
                RowProblems.all(failure.problem(), bottleneck.server(), bottleneck.load()));
    }

    private Figures measure(JvmFootprint before, Duration warmUp, OptionalLinkEmulator emulator) {
        processes.sleepUntil(System.nanoTime() + warmUp.toNanos());
        processes.awaitIdleCompilers(options.compilerWait());
        processes.mark();
        processes.sleepUntil(System.nanoTime() + options.duration().toNanos());
        ServerMeasurement served = processes.server().served();
        CpuUsage load = processes.load().cpu();
        LoadResult result = processes.finish();
        // Measured last, since its garbage collection would delay ticks and inputs. Every player is still connected.
        JvmFootprint with = processes.server().footprint();
        processes.stop();
        return new Figures(served, load, before, with, result, emulator.problem());
    }

    private Row row(String contender, Figures figures, DatagramRate down, DatagramRate up, String ownProblem) {
        ServerMeasurement served = figures.served();
        Bottleneck bottleneck = bottleneck(served, figures.load());
        String problem = RowProblems.all(
                figures.result().problem(),
                ownProblem,
                figures.problem(),
                served.ticks().rateProblem());
        double periods = served.cpu().wallNs() / 1e9 * options.tickRate();
        return new Row(
                contender,
                size.rooms(),
                size.players(),
                served.cpu().workNs() / 1e3 / periods,
                Distribution.of(served.ticks().latenessNs(), TimeUnit.MILLISECONDS),
                Distribution.of(served.ticks().fanOutNs(), TimeUnit.MILLISECONDS),
                Math.max(0, figures.with().heldBytes() - figures.before().heldBytes()) / size.players(),
                figures.with().residentBytes(),
                Distribution.of(figures.result().latencyNs(), TimeUnit.MILLISECONDS),
                Distribution.of(figures.result().sendLagNs(), TimeUnit.MILLISECONDS),
                down.perSecond(),
                down.bytes(),
                up.perSecond(),
                up.bytes(),
                served.cpu().processPercent(),
                served.cpu().compilerPercent(),
                figures.load().processPercent(),
                problem.isEmpty() ? "" : bottleneck.side(),
                problem.isEmpty(),
                problem.isEmpty() ? "" : RowProblems.all(problem, bottleneck.server(), bottleneck.load()));
    }

    private Bottleneck bottleneck(ServerMeasurement served, CpuUsage load) {
        return Bottleneck.of(served, options.tickRate(), load, options.pinning().available());
    }

    private static String shortfall(String verb, DatagramRate moved, DatagramRate asked, double delivered) {
        double share = moved.perSecond() / (asked.perSecond() * delivered);
        return share >= LEAST_SHARE
                ? ""
                : String.format(Locale.ROOT, "the floor %s only %.0f%% of the datagrams", verb, 100 * share);
    }
}
