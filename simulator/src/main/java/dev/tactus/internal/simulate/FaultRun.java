package dev.tactus.internal.simulate;

import dev.tactus.internal.simnet.Route;
import dev.tactus.internal.simnet.RouteCounter;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.Client;
import dev.tactus.match.Counter;
import dev.tactus.match.Status;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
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

    private final RunFixture fixture;
    private final RunPlan plan;
    private final SimulatedNetwork network;
    private final RunFindings findings;
    private final ServerCheck serverCheck;

    private FaultRun(RunFixture fixture) {
        this.fixture = fixture;
        plan = fixture.plan;
        network = fixture.network;
        findings = fixture.findings;
        serverCheck = fixture.serverCheck;
    }

    /** Runs a seed. The same seed gives the same report, and any number of threads may run seeds at once. */
    public static RunReport run(long seed) {
        return run(seed, UnaryOperator.identity());
    }

    /**
     * As {@link #run(long)}, with each client wrapped. Tests plant bugs in the wrapper to show that the checks can
     * fail.
     */
    static RunReport run(long seed, UnaryOperator<Client<DigestWorld>> clientWrapper) {
        try (RunDirectory directory = new RunDirectory()) {
            FaultRun run = new FaultRun(new RunFixture(seed, clientWrapper, directory));
            run.attempt(run::play);
            run.attempt(run.fixture.host::release);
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
        for (int i = 0; i < plan.players; i++) {
            network.after(plan.millis(0, 500), () -> fixture.join(false));
        }
        new FaultInjector(fixture).start();
        await(() -> network.elapsedNs() < MIN_DURATION.toNanos() ? "time stands still" : "");
        await(this::whatIsUnsettled);
        // If everybody has left, the last match may still wait for players. It then has no ticks, and cannot end.
        if (serverCheck.match() == serverCheck.latestMatch) {
            fixture.host.room().end(new byte[0]);
            await(this::whoHasNotSeenTheEnd);
        }
        for (RandomClient peer : fixture.clients) {
            for (RandomPlayer player : peer.players) {
                player.tracker.verify(peer.isActive(), serverCheck.latestMatch, serverCheck.generation());
            }
        }
        serverCheck
                .host()
                .verify(
                        serverCheck.match() == serverCheck.latestMatch,
                        serverCheck.latestMatch,
                        serverCheck.generation());
        if (!findings.hasFailed()) {
            close();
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

    private void checkInvariants() {
        fixture.clients.forEach(RandomClient::checkInvariants);
        if (fixture.host.server().count(Counter.MALFORMED)
                        + fixture.host.server().count(Counter.FORGED)
                > 0) {
            findings.fail("the server took a packet of a client for malformed or forged");
        }
        if (network.server().channels() > MAX_CHANNELS_PER_CLIENT * fixture.clients.size()) {
            findings.fail("the server holds " + network.server().channels() + " channels");
        }
    }

    private String whatIsUnsettled() {
        List<RandomClient> active = fixture.active();
        if (active.stream().allMatch(peer -> peer.spectator) && serverCheck.match() != serverCheck.latestMatch) {
            return "";
        }
        for (RandomClient peer : active) {
            String lag = whatLags(peer);
            if (!lag.isEmpty()) {
                return peer.tracker.name + lag;
            } else if (!active.stream().allMatch(peer::hasSignalOf)) {
                return peer.tracker.name + " lacks another player's last signal";
            }
        }
        List<String> present = serverCheck.present();
        for (int player = 0; player < present.size(); player++) {
            String name = present.get(player);
            if (!name.isEmpty()
                    && active.stream()
                            .flatMap(peer -> peer.players.stream())
                            .noneMatch(playing -> playing.tracker.seatName.equals(name))) {
                if (plan.shortGrace || serverCheck.held(player) != InputAudit.NONE) {
                    return name + " has gone, but is still " + (plan.shortGrace ? "present" : "holding an input");
                } else if (serverCheck.isConnected(player)) {
                    return name + " has gone, but is still connected";
                }
            }
        }
        return "";
    }

    private String whatLags(RandomClient peer) {
        Client<DigestWorld> client = peer.client;
        long behind = fixture.host.room().tick() - client.confirmedTick();
        if (client.status().phase() != Status.Phase.LIVE || client.confirmedState().match != serverCheck.latestMatch) {
            return " is " + client.status().phase() + ", and not live in the last match";
        } else if (client.confirmedState().generation != serverCheck.generation()) {
            return " is still in the history of a server that was killed";
        } else if (peer.corruptionCheck.isCorrupt()
                || peer.corruptionCheck.reports() != client.count(Counter.REPAIRS)) {
            return " has a corruption that is not repaired, or not reported";
        } else if (client.tickRate() != plan.tickRate) {
            return " is at " + client.tickRate() + " ticks a second, and not at " + plan.tickRate;
        } else if (behind > 2 + plan.tickRate / 2) {
            return " is " + behind + " ticks behind";
        } else if (peer.unreported() > 0 || client.statistics().queuedInputs() > 0) {
            return " has " + peer.unreported() + " inputs without an outcome";
        }
        return peer.players.stream().map(this::whatLags).collect(Collectors.joining());
    }

    private String whatLags(RandomPlayer player) {
        int index = player.controls.player();
        if (!serverCheck.present().get(index).equals(player.tracker.seatName)) {
            return " is not in seat " + index;
        } else if (!serverCheck.isConnected(index)) {
            return " is live, but the game has the link of seat " + index + " as down";
        }
        int held = serverCheck.held(index);
        return held == player.held()
                ? ""
                : " holds input " + player.held() + " in seat " + index + ", but the game has " + held;
    }

    private String whoHasNotSeenTheEnd() {
        return fixture.active().stream()
                .filter(peer -> !peer.hasSeenEndOf(serverCheck.latestMatch))
                .map(peer -> peer.tracker.name + " has not seen the match end")
                .findFirst()
                .orElse("");
    }

    private void close() {
        for (RandomClient peer : fixture.clients) {
            if (!peer.hasCrashed()) {
                peer.client.close();
                if (peer.unreported() > 0 || peer.node.channels() > 0) {
                    findings.fail(peer.tracker.name + " closed with inputs unreported or a channel open");
                }
            }
        }
        fixture.host.server().close();
        if (network.server().channels() > 0) {
            findings.fail("the server closed with a channel open");
        }
    }

    private RunReport report(long seed) {
        long digest = serverCheck.digest();
        for (RandomClient peer : fixture.clients) {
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
                plan.players,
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
