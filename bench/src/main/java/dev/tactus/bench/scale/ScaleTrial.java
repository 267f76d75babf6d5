package dev.tactus.bench.scale;

import dev.tactus.bench.Distribution;
import dev.tactus.bench.load.Tally;
import dev.tactus.bench.process.Footprint;
import dev.tactus.bench.process.Hosting;
import dev.tactus.bench.process.LoadSide;
import dev.tactus.bench.process.Processes;
import dev.tactus.bench.process.ServerSide;
import dev.tactus.bench.process.ServerSide.Served;
import dev.tactus.bench.process.Shape;
import dev.tactus.bench.relay.Detour;
import dev.tactus.bench.rig.Cpu;
import dev.tactus.bench.rig.Problems;
import dev.tactus.bench.rig.TrialFailure;
import dev.tactus.bench.scale.ScaleBench.Case;
import dev.tactus.bench.scale.ScaleBench.Options;
import dev.tactus.bench.scale.ScaleBench.Row;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** One case: Tactus, and then the floor with the traffic that Tactus had. */
final class ScaleTrial {
    /** How much of Tactus's traffic the floor must have moved. */
    private static final double LEAST_SHARE = 0.9;

    private final Processes processes;
    private final Options options;
    private final Case size;
    private final Hosting hosting;

    /** What was read while everything still ran. */
    private record Figures(
            Served served, List<Cpu> loads, Footprint before, Footprint with, Tally tally, String problem) {}

    ScaleTrial(Processes processes, Options options, Case size) {
        this.processes = processes;
        this.options = options;
        this.size = size;
        hosting = new Hosting(false, options.tickRate(), size.rooms(), size.players(), 0, options.seed());
    }

    Row tactus() {
        Footprint before = processes.server().footprint();
        Figures figures;
        try (Detour detour = new Detour(processes.server().host(hosting), options.link(), options.seed())) {
            processes.server().mark();
            processes.join(hosting, detour.port(), 0, (load, cast) -> load.join(new LoadSide.Clients(hosting, cast)));
            figures = measure(before, options.warmUp(), detour);
        }
        Tally tally = figures.tally();
        Duration link = options.link().rtt().plus(options.link().jitter().multipliedBy(2));
        return row(
                "tactus",
                figures,
                Shape.of(new Tally.Flow(figures.served().sent(), tally.downBytes()), size.players()),
                Shape.of(tally.up(), size.players()),
                Problems.all(
                        Strain.backlog(tally, options.tickRate(), link),
                        figures.with().directoryBytes() > 0 ? "" : "Aeron's directory was not found"));
    }

    Row floor(Shape down, Shape up) {
        Footprint before = processes.server().footprint();
        int port = processes.server().hostFloor(new ServerSide.Floor(hosting, down));
        Figures figures;
        try (Detour detour = new Detour(port, options.link(), options.seed())) {
            processes.server().mark();
            processes.join(
                    hosting, detour.port(), 0, (load, cast) -> load.joinFloor(new LoadSide.Floor(cast, down, up)));
            // Its few lines are compiled sooner.
            figures = measure(before, options.warmUp().dividedBy(2), detour);
        }
        Shape sent = new Shape(figures.served().sent() / size.players(), down.bytes());
        Shape received = new Shape(figures.served().received() / size.players(), up.bytes());
        double delivered = 1 - options.link().lossPercent() / 100;
        return row(
                "udp",
                figures,
                sent,
                received,
                Problems.all(
                        shortfall("sent", sent, down, 1), shortfall("received", received, up, delivered * delivered)));
    }

    /** The row of a contender that could not be measured, with whatever its processes still tell of their strain. */
    Row failed(String contender, TrialFailure failure) {
        Strain strain;
        try {
            Served served = processes.server().served();
            // Rooms that were still opening have had fewer ticks through no fault of the server's.
            strain = strain(size.rooms() == 1 ? served : served.withoutRate(), loadCpu());
        } catch (TrialFailure e) {
            strain = new Strain("", "");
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
                strain.side(),
                false,
                Problems.all(failure.problem(), strain.server(), strain.load()));
    }

    private Figures measure(Footprint before, Duration warmUp, Detour detour) {
        processes.sleepUntil(System.nanoTime() + warmUp.toNanos());
        processes.settle(options.settling());
        processes.mark();
        processes.sleepUntil(System.nanoTime() + options.duration().toNanos());
        Served served = processes.server().served();
        List<Cpu> loads = loadCpu();
        Tally tally = processes.finish();
        // Only now, since the collection would hold up ticks and inputs. Every player is still connected.
        Footprint with = processes.server().footprint();
        processes.stop();
        return new Figures(served, loads, before, with, tally, detour.problem());
    }

    private Row row(String contender, Figures figures, Shape down, Shape up, String ownProblem) {
        Served served = figures.served();
        Strain strain = strain(served, figures.loads());
        String problem = Problems.all(
                figures.tally().problem(),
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
                Distribution.of(figures.tally().latencyNs(), TimeUnit.MILLISECONDS),
                Distribution.of(figures.tally().sendLagNs(), TimeUnit.MILLISECONDS),
                down.perSecond(),
                down.bytes(),
                up.perSecond(),
                up.bytes(),
                served.cpu().processPercent(),
                served.cpu().compilerPercent(),
                figures.loads().stream().mapToDouble(Cpu::processPercent).sum(),
                problem.isEmpty() ? "" : strain.side(),
                problem.isEmpty(),
                problem.isEmpty() ? "" : Problems.all(problem, strain.server(), strain.load()));
    }

    private List<Cpu> loadCpu() {
        return processes.loads().stream().map(LoadSide::cpu).toList();
    }

    private Strain strain(Served served, List<Cpu> loads) {
        return Strain.of(served, options.tickRate(), loads, options.pinning().available());
    }

    private static String shortfall(String verb, Shape moved, Shape asked, double delivered) {
        double share = moved.perSecond() / (asked.perSecond() * delivered);
        return share >= LEAST_SHARE
                ? ""
                : String.format(Locale.ROOT, "the floor %s only %.0f%% of the datagrams", verb, 100 * share);
    }
}
