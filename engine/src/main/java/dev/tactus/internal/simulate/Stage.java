package dev.tactus.internal.simulate;

import dev.tactus.config.Settings;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.Network;
import dev.tactus.internal.simnet.Node;
import dev.tactus.internal.simnet.ServerNode;
import dev.tactus.match.Client;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The network, the server and the clients of one trial. */
final class Stage {
    /** Faults begin and end within this time. */
    static final Duration FAULTS = Duration.ofSeconds(24);

    /** Players send inputs for this long. */
    static final Duration PLAY = Duration.ofSeconds(27);

    private static final double MOST_DRIFT = 0.002;

    final Plan plan;
    final Network network;
    final Verdict verdict;
    final Referee referee;
    final Server<Ledger> server;
    final UnaryOperator<Client<Ledger>> disguise;

    /** Every client that there has been. */
    final List<Actor> actors = new ArrayList<>();

    Stage(long seed, UnaryOperator<Client<Ledger>> disguise) {
        this.disguise = disguise;
        plan = new Plan(seed);
        network = new Network(plan.random.nextLong());
        verdict = new Verdict(network);
        referee = new Referee(plan, verdict);
        ServerNode node = network.server();
        setClock(node);
        node.setSlowWorkDelay(plan.millis(0, 10));
        // A copy that lags by the whole history ends the match, by design.
        node.setSimulationDelay(plan.millis(0, plan.oneIn(4) && !plan.has(Fault.HISTORY_OVERRUN) ? 100 : 1));
        ServerOptions options = ServerOptions.of(plan.server).withParameters(Ledger.parameters(0, plan.terrainBytes));
        server = node.drive(Peers.host(
                node.platform(plan.server.get(Settings.THREADING)), Ledger.GAME, options, referee, plan.origin));
    }

    boolean isPlaying() {
        return network.elapsedNs() < PLAY.toNanos();
    }

    List<Actor> active() {
        return actors.stream().filter(Actor::isActive).toList();
    }

    void join(boolean spectator) {
        ClientNode node = network.newClient(Conditions.PERFECT);
        actors.add(new Actor(this, node, (spectator ? "spectator " : "player ") + (actors.size() + 1), spectator));
    }

    /** Starts a client with the key and name of one that has gone. */
    void rejoin(Actor gone) {
        actors.add(new Actor(this, gone.node.twin(Conditions.PERFECT), gone.account.seatName, gone.spectator));
    }

    /** Gives a machine an origin that may be close to the overflow, and perhaps a drift. */
    void setClock(Node node) {
        boolean drifts = plan.has(Fault.CLOCK_DRIFT);
        long originNs = plan.oneIn(4) ? Long.MAX_VALUE - plan.random.nextLong(PLAY.toNanos()) : plan.random.nextLong();
        node.setClock(originNs, drifts ? plan.random.nextDouble(-MOST_DRIFT, MOST_DRIFT) : 0);
        verdict.count(Fault.CLOCK_DRIFT, drifts ? 1 : 0);
    }
}
