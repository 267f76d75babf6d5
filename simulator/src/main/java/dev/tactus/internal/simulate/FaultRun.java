package dev.tactus.internal.simulate;

import dev.tactus.internal.simnet.Route;
import dev.tactus.internal.simnet.RouteCounter;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.Counter;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Plays the real server and clients under the faults that a seed picks. Then the faults end and the players stop, and
 * every client must converge: it catches up, the game has its held input, and it sees the match end.
 */
public final class FaultRun {
    private static final Duration MIN_DURATION = Duration.ofSeconds(30);
    private static final Duration CONVERGENCE_TIMEOUT = Duration.ofSeconds(60);
    private static final Duration CHECK_INTERVAL = Duration.ofMillis(500);

    /** A client has two channels at most, and the server keeps a few of its abandoned ones until they time out. */
    private static final int MAX_CHANNELS_PER_CLIENT = 16;

    final RunPlan plan;
    final SimulatedNetwork network;
    final RunFindings findings;
    final Disturbances disturbances;
    final Tampering tampering;
    final RunDirectory directory;

    private final List<RunFixture> rooms = new ArrayList<>();

    private FaultRun(long seed, Tampering tampering, RunDirectory directory) {
        this.tampering = tampering;
        this.directory = directory;
        plan = new RunPlan(seed);
        network = new SimulatedNetwork(plan.random.nextLong());
        findings = new RunFindings(network);
        disturbances = new Disturbances(network);
    }

    /** Runs a seed. The same seed gives the same report, and any number of threads may run seeds at once. */
    public static RunReport run(long seed) {
        return run(seed, Tampering.NONE);
    }

    /** As {@link #run(long)}, with a planted bug. */
    static RunReport run(long seed, Tampering tampering) {
        try (RunDirectory directory = new RunDirectory()) {
            FaultRun run = new FaultRun(seed, tampering, directory);
            run.attempt(run::play);
            run.rooms.forEach(room -> run.attempt(room.host::release));
            return run.report(seed);
        }
    }

    private void attempt(Runnable part) {
        try {
            part.run();
        } catch (RuntimeException e) {
            findings.fail(describe(e));
        }
    }

    private void play() {
        findings.count(Fault.LARGE_WORLD, plan.has(Fault.LARGE_WORLD) ? 1 : 0);
        findings.count(Fault.INPUT_DELAY, plan.has(Fault.INPUT_DELAY) ? 1 : 0);
        host();
        for (RunFixture room : rooms) {
            for (int i = 0; i < plan.players; i++) {
                network.after(plan.millis(0, 500), () -> room.join(false));
            }
            new FaultInjector(room).start();
        }
        List<ConvergenceCheck> checks =
                rooms.stream().map(ConvergenceCheck::new).toList();
        await(() -> network.elapsedNs() < MIN_DURATION.toNanos() ? "time stands still" : "");
        await(() -> checks.stream().map(ConvergenceCheck::whatIsUnsettled).collect(Collectors.joining()));
        checks.forEach(ConvergenceCheck::endMatch);
        await(() -> checks.stream().map(ConvergenceCheck::whoHasNotSeenTheEnd).collect(Collectors.joining()));
        checks.forEach(ConvergenceCheck::verify);
        if (!findings.hasFailed()) {
            close();
        }
    }

    private void host() {
        if (plan.kind == RunKind.CLUSTER) {
            ClusterServers servers = new ClusterServers(this);
            for (int i = 1; i <= plan.rooms; i++) {
                rooms.add(new RunFixture(this, i == 1 ? Room.MAIN : "room " + i, servers::addRoom));
            }
            servers.start();
        } else {
            rooms.add(new RunFixture(
                    this, Room.MAIN, plan.kind == RunKind.MIGRATION ? MigratingHost::new : RestartableServer::new));
        }
    }

    /** Lets time pass until {@code pending}, which describes what is still awaited, returns the empty string. */
    private void await(Supplier<String> pending) {
        long limitNs = network.elapsedNs() + CONVERGENCE_TIMEOUT.toNanos();
        while (!findings.hasFailed() && !pending.get().isEmpty()) {
            if (network.elapsedNs() > limitNs) {
                findings.fail("no convergence after the faults ended: " + pending.get());
            }
            network.runUntil(findings::hasFailed, CHECK_INTERVAL);
            checkInvariants();
        }
    }

    private List<RandomClient> clients() {
        return rooms.stream().flatMap(room -> room.clients.stream()).toList();
    }

    private void checkInvariants() {
        List<RandomClient> clients = clients();
        clients.forEach(RandomClient::checkInvariants);
        for (RunFixture room : rooms) {
            room.host.checkInvariants();
            room.paths.ifPresent(InvitePaths::checkInvariants);
            for (Server<DigestWorld> server : room.host.servers()) {
                if (server.count(Counter.MALFORMED) + server.count(Counter.FORGED) > 0) {
                    findings.fail("the server took a packet of a client for malformed or forged");
                }
            }
            int otherServers = Math.max(0, room.host.servers().size() - 1);
            if (room.host.node().channels() > MAX_CHANNELS_PER_CLIENT * (clients.size() + otherServers)) {
                findings.fail("the server holds " + room.host.node().channels() + " channels");
            }
        }
    }

    private void close() {
        for (RandomClient peer : clients()) {
            if (!peer.hasCrashed()) {
                peer.client.close();
                if (peer.unreported() > 0 || peer.node.channels() > 0) {
                    findings.fail(peer.tracker.name + " closed with inputs unreported or a channel open");
                }
            }
        }
        rooms.forEach(room -> room.host.close());
    }

    private RunReport report(long seed) {
        long digest = 0;
        for (RunFixture room : rooms) {
            digest = DigestWorld.mix(digest, room.serverCheck.digest());
        }
        for (RandomClient peer : clients()) {
            for (Route route : List.of(peer.node.up(), peer.node.down())) {
                findings.count(Fault.LOSS, route.count(RouteCounter.LOST));
                findings.count(Fault.BURST, route.count(RouteCounter.LOST_IN_BURST));
                findings.count(Fault.DUPLICATE, route.count(RouteCounter.DUPLICATED));
                findings.count(Fault.REORDER, route.count(RouteCounter.REORDERED));
                digest = DigestWorld.mix(digest, route.bytesSent());
            }
        }
        return new RunReport(
                seed,
                plan.players * plan.rooms,
                plan.tickRate,
                network.elapsedNs() / 1e9,
                Collections.unmodifiableMap(findings.faults()),
                digest,
                findings.failure());
    }

    private static String describe(RuntimeException thrown) {
        Throwable cause = thrown;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        StackTraceElement[] trace = cause.getStackTrace();
        return cause + (trace.length > 0 ? " at " + trace[0] : "");
    }
}
