package dev.tactus.internal.simulate;

import dev.tactus.config.Settings;
import dev.tactus.game.Tick;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.Node;
import dev.tactus.internal.simnet.ServerNode;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One room of a run, with its servers and clients. */
final class RunFixture {
    /** Faults begin and end within this time. */
    static final Duration FAULT_PERIOD = Duration.ofSeconds(24);

    /** Players send inputs for this long. */
    static final Duration PLAY_PERIOD = Duration.ofSeconds(27);

    private static final double MAX_DRIFT = 0.002;

    final String roomName;
    final RunPlan plan;
    final SimulatedNetwork network;
    final RunFindings findings;
    final ServerCheck serverCheck;
    final TickTree ticks;
    final Disturbances disturbances;
    final Tampering tampering;
    final RunDirectory directory;
    final Optional<InvitePaths> paths;
    final RoomHost host;

    /** Every client of the room, including those that have left or crashed. */
    final List<RandomClient> clients = new ArrayList<>();

    /** The latest tick after which a server has taken the room over, or 0. */
    long takeoverTick;

    /** Whether the host has ended a match and is yet to start the next. */
    boolean isBetweenMatches;

    RunFixture(FaultRun run, String roomName, Function<RunFixture, RoomHost> hosting) {
        this.roomName = roomName;
        plan = run.plan;
        network = run.network;
        findings = run.findings;
        disturbances = run.disturbances;
        tampering = run.tampering;
        directory = run.directory;
        serverCheck = new ServerCheck(plan, findings);
        ticks = new TickTree(findings, plan.origin.tick() + 1);
        paths = plan.hasInvite ? Optional.of(new InvitePaths(this)) : Optional.empty();
        host = hosting.apply(this);
    }

    /** Starts a server that has this room for its main one. */
    Server<DigestWorld> startServer(ServerNode node, Settings settings, ServerListener<DigestWorld> listener) {
        setTimes(node);
        return node.drive(Peers.host(
                node.platform(settings.get(Settings.THREADING)),
                DigestWorld.GAME,
                ServerOptions.of(paths.map(invite -> invite.addTo(settings)).orElse(settings))
                        .withParameters(DigestWorld.parameters(0, plan.terrainBytes)),
                listener,
                plan.origin));
    }

    /** Picks the clock and the speed of a server's machine. */
    void setTimes(ServerNode node) {
        setClock(node);
        node.setSlowWorkDelay(plan.millis(0, 10));
        // The match fails, by design, if the server's simulation lags by the whole history. So no long delay in a run
        // that overruns the history.
        node.setSimulationDelay(plan.millis(0, plan.oneIn(4) && !plan.has(Fault.HISTORY_OVERRUN) ? 100 : 1));
    }

    void closeServer(Server<DigestWorld> server, Node node) {
        server.close();
        if (node.channels() > 0) {
            findings.fail("the server closed with a channel open");
        }
    }

    /** Compares a tick that a client has stepped with every other peer's. */
    void sawTick(String peer, DigestWorld state, Tick tick) {
        if (plan.kind.hasTakeovers()) {
            ticks.add(peer, state, tick);
        } else {
            findings.sawState(peer, state, tick.number());
        }
    }

    /**
     * Compares a hash with every other peer's. Two branches can have one digest and two hashes, as when only one announces
     * a tick rate. There each client's hash is compared only with its own server's, by the engine.
     */
    void sawHash(String peer, long digest, long tick, long hash) {
        if (ticks.isShared(tick)) {
            findings.sawHash(peer, digest, tick, hash);
        }
    }

    /** Picks the settings of a new client. It writes desync reports only in a run that already needs a directory. */
    Settings nextClient() {
        return plan.has(Fault.SERVER_RESTART)
                ? plan.nextClient().with(Settings.REPORT_DIRECTORY, Optional.of(directory.resolve("reports")))
                : plan.nextClient();
    }

    boolean isPlaying() {
        return network.elapsedNs() < PLAY_PERIOD.toNanos();
    }

    /** The parameters of another match, which is the latest from now on. */
    byte[] nextMatch() {
        return DigestWorld.parameters(++serverCheck.latestMatch, plan.terrainBytes);
    }

    /** Whether faults may still begin. */
    boolean hasFaults() {
        return network.elapsedNs() < FAULT_PERIOD.toNanos();
    }

    /** As much of a fault's length as fits in the time for faults. */
    Duration withinFaultPeriod(Duration wanted) {
        return Duration.ofNanos(
                Math.max(0, Math.min(wanted.toNanos(), FAULT_PERIOD.toNanos() - network.elapsedNs() - 1)));
    }

    List<RandomClient> active() {
        return clients.stream().filter(RandomClient::isActive).toList();
    }

    void join(boolean spectator) {
        ClientNode node = network.newClient(Conditions.PERFECT);
        String name = (spectator ? "spectator " : "player ") + (clients.size() + 1);
        clients.add(
                new RandomClient(this, node, roomName.equals(Room.MAIN) ? name : name + " in " + roomName, spectator));
    }

    /** Kills a client or has it leave. It may come back: after the given time if it was killed, and otherwise at once. */
    void remove(RandomClient peer, boolean isKilled, Duration absence) {
        disturbances.add(peer.node, FAULT_PERIOD);
        if (isKilled) {
            peer.crash();
            if (!plan.oneIn(3)) {
                network.after(absence, () -> rejoin(peer));
            }
        } else {
            peer.leave(() -> {
                if (isPlaying() && plan.oneIn(2)) {
                    rejoin(peer);
                }
            });
        }
    }

    /** Starts a client with the key and name of one that has gone. */
    private void rejoin(RandomClient gone) {
        clients.add(new RandomClient(
                this, gone.node.sameKeyNode(Conditions.PERFECT), gone.tracker.seatName, gone.spectator));
    }

    /**
     * Gives a machine's clock a random origin, sometimes just before it overflows, and a drift if the plan has that
     * fault.
     */
    void setClock(Node node) {
        boolean drifts = plan.has(Fault.CLOCK_DRIFT);
        long originNs =
                plan.oneIn(4) ? Long.MAX_VALUE - plan.random.nextLong(PLAY_PERIOD.toNanos()) : plan.random.nextLong();
        node.setClock(originNs, drifts ? plan.random.nextDouble(-MAX_DRIFT, MAX_DRIFT) : 0);
        findings.count(Fault.CLOCK_DRIFT, drifts ? 1 : 0);
    }
}
