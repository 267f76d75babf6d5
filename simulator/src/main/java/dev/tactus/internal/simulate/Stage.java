package dev.tactus.internal.simulate;

import dev.tactus.config.Settings;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.Network;
import dev.tactus.internal.simnet.Node;
import dev.tactus.match.Client;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
    final Host host;
    final UnaryOperator<Client<Ledger>> disguise;

    /** Every client that there has been. */
    final List<Actor> actors = new ArrayList<>();

    private final Scratch scratch;

    Stage(long seed, UnaryOperator<Client<Ledger>> disguise, Scratch scratch) {
        this.scratch = scratch;
        this.disguise = disguise;
        plan = new Plan(seed);
        network = new Network(plan.random.nextLong());
        verdict = new Verdict(network);
        referee = new Referee(plan, verdict);
        host = new Host(this, scratch);
    }

    /** The settings of another client. A trial that has files anyway writes its desync reports too. */
    Settings nextClient() {
        return plan.has(Fault.SERVER_RESTART)
                ? plan.nextClient().with(Settings.REPORT_DIRECTORY, Optional.of(scratch.resolve("reports")))
                : plan.nextClient();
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
