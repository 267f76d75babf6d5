package dev.tactus.internal.simulate;

import dev.tactus.config.Settings;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.Node;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.Client;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The network, the server and the clients of one run. */
final class RunFixture {
    /** Faults begin and end within this time. */
    static final Duration FAULT_PERIOD = Duration.ofSeconds(24);

    /** Players send inputs for this long. */
    static final Duration PLAY_PERIOD = Duration.ofSeconds(27);

    private static final double MAX_DRIFT = 0.002;

    final RunPlan plan;
    final SimulatedNetwork network;
    final RunFindings findings;
    final ServerCheck serverCheck;
    final RestartableServer host;
    final UnaryOperator<Client<DigestWorld>> clientWrapper;

    /** Every client of the run, including those that have left or crashed. */
    final List<RandomClient> clients = new ArrayList<>();

    private final RunDirectory directory;

    RunFixture(long seed, UnaryOperator<Client<DigestWorld>> clientWrapper, RunDirectory directory) {
        this.directory = directory;
        this.clientWrapper = clientWrapper;
        plan = new RunPlan(seed);
        network = new SimulatedNetwork(plan.random.nextLong());
        findings = new RunFindings(network);
        serverCheck = new ServerCheck(plan, findings);
        host = new RestartableServer(this, directory);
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

    List<RandomClient> active() {
        return clients.stream().filter(RandomClient::isActive).toList();
    }

    void join(boolean spectator) {
        ClientNode node = network.newClient(Conditions.PERFECT);
        clients.add(
                new RandomClient(this, node, (spectator ? "spectator " : "player ") + (clients.size() + 1), spectator));
    }

    /** Starts a client with the key and name of one that has gone. */
    void rejoin(RandomClient gone) {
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
