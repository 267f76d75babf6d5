package dev.tactus.internal.simulate;

import dev.tactus.internal.simnet.Fate;
import dev.tactus.internal.simnet.Network;
import dev.tactus.internal.simnet.Route;
import dev.tactus.match.Client;
import dev.tactus.match.Counter;
import dev.tactus.match.Status;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * One match of the real server and clients under the faults that a seed picks. The faults end, the players stop, and
 * then everybody must converge: on the present, on what is held, and on the end of the match.
 */
public final class Trial {
    private static final Duration SHORTEST = Duration.ofSeconds(30);
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration LOOK = Duration.ofMillis(500);

    /** A client has two channels at most, and the server keeps a few of its abandoned ones until they time out. */
    private static final int MOST_CHANNELS_A_CLIENT = 16;

    private final Stage stage;
    private final Plan plan;
    private final Network network;
    private final Verdict verdict;
    private final Referee referee;

    private Trial(Stage stage) {
        this.stage = stage;
        plan = stage.plan;
        network = stage.network;
        verdict = stage.verdict;
        referee = stage.referee;
    }

    /** Runs a seed. The same seed gives the same report, and any number of threads may run seeds at once. */
    public static Report run(long seed) {
        return run(seed, UnaryOperator.identity());
    }

    /** As {@link #run(long)}, with something put between each player and their client, to show that checks can fail. */
    static Report run(long seed, UnaryOperator<Client<Ledger>> disguise) {
        try (Scratch scratch = new Scratch()) {
            Trial trial = new Trial(new Stage(seed, disguise, scratch));
            trial.attempt(trial::play);
            trial.attempt(trial.stage.host::release);
            return trial.report(seed);
        }
    }

    private void attempt(Runnable part) {
        try {
            part.run();
        } catch (RuntimeException e) {
            verdict.fail(describe(e));
        }
    }

    private void play() {
        verdict.count(Fault.LARGE_WORLD, plan.has(Fault.LARGE_WORLD) ? 1 : 0);
        verdict.count(Fault.INPUT_DELAY, plan.has(Fault.INPUT_DELAY) ? 1 : 0);
        for (int i = 0; i < plan.players; i++) {
            network.after(plan.millis(0, 500), () -> stage.join(false));
        }
        new Mischief(stage).start();
        await(() -> network.elapsedNs() < SHORTEST.toNanos() ? "time stands still" : "");
        await(this::whatIsUnsettled);
        // With nobody left, a match that waits for players never has the tick that would end it.
        if (referee.match() == referee.latestMatch) {
            stage.host.room().end(new byte[0]);
            await(this::whoHasNotSeenTheEnd);
        }
        for (Actor actor : stage.actors) {
            actor.account.audit(actor.isActive(), referee.latestMatch, referee.era());
        }
        referee.host().audit(referee.match() == referee.latestMatch, referee.latestMatch, referee.era());
        if (!verdict.hasFailed()) {
            close();
        }
    }

    /** Lets time pass until nothing is in the way, which is said with the empty string. */
    private void await(Supplier<String> obstacle) {
        long limitNs = network.elapsedNs() + PATIENCE.toNanos();
        while (!verdict.hasFailed() && !obstacle.get().isEmpty()) {
            if (network.elapsedNs() > limitNs) {
                verdict.fail("no convergence after the faults ended: " + obstacle.get());
            }
            network.runUntil(verdict::hasFailed, LOOK);
            inspect();
        }
    }

    private void inspect() {
        stage.actors.forEach(Actor::inspect);
        if (stage.host.server().count(Counter.MALFORMED) + stage.host.server().count(Counter.FORGED) > 0) {
            verdict.fail("the server took a packet of a client for malformed or forged");
        }
        if (network.server().channels() > MOST_CHANNELS_A_CLIENT * stage.actors.size()) {
            verdict.fail("the server holds " + network.server().channels() + " channels");
        }
    }

    private String whatIsUnsettled() {
        List<Actor> active = stage.active();
        if (active.stream().allMatch(actor -> actor.spectator) && referee.match() != referee.latestMatch) {
            return "";
        }
        for (Actor actor : active) {
            String lag = whatLags(actor);
            if (!lag.isEmpty()) {
                return actor.account.name + lag;
            } else if (!active.stream().allMatch(actor::hasSignalOf)) {
                return actor.account.name + " lacks another player's last signal";
            }
        }
        List<String> present = referee.present();
        for (int player = 0; player < present.size(); player++) {
            String name = present.get(player);
            if (!name.isEmpty() && active.stream().noneMatch(actor -> actor.account.seatName.equals(name))) {
                if (plan.shortGrace || referee.held(player) != Account.NONE) {
                    return name + " has gone, but is still " + (plan.shortGrace ? "present" : "holding an input");
                }
            }
        }
        return "";
    }

    private String whatLags(Actor actor) {
        Client<Ledger> client = actor.client;
        long behind = stage.host.room().tick() - client.confirmedTick();
        if (client.status().phase() != Status.Phase.LIVE || client.confirmedState().match != referee.latestMatch) {
            return " is " + client.status().phase() + ", and not live in the last match";
        } else if (client.confirmedState().era != referee.era()) {
            return " is still in the history of a server that was killed";
        } else if (actor.drift.isCorrupt() || actor.drift.reports() != client.count(Counter.REPAIRS)) {
            return " has a corruption that is not repaired, or not reported";
        } else if (client.tickRate() != plan.tickRate) {
            return " is at " + client.tickRate() + " ticks a second, and not at " + plan.tickRate;
        } else if (behind > 2 + plan.tickRate / 2) {
            return " is " + behind + " ticks behind";
        } else if (actor.account.unreported() > 0 || client.statistics().queuedInputs() > 0) {
            return " has " + actor.account.unreported() + " inputs without an outcome";
        } else if (actor.spectator) {
            return "";
        } else if (!referee.present().get(client.player()).equals(actor.account.seatName)) {
            return " is not in its seat";
        }
        int held = referee.held(client.player());
        return held == actor.held() ? "" : " holds input " + actor.held() + ", but the game has " + held;
    }

    private String whoHasNotSeenTheEnd() {
        return stage.active().stream()
                .filter(actor -> !actor.hasSeenEndOf(referee.latestMatch))
                .map(actor -> actor.account.name + " has not seen the match end")
                .findFirst()
                .orElse("");
    }

    private void close() {
        for (Actor actor : stage.actors) {
            if (!actor.hasCrashed()) {
                actor.client.close();
                if (actor.account.unreported() > 0 || actor.node.channels() > 0) {
                    verdict.fail(actor.account.name + " closed with inputs unreported or a channel open");
                }
            }
        }
        stage.host.server().close();
        if (network.server().channels() > 0) {
            verdict.fail("the server closed with a channel open");
        }
    }

    private Report report(long seed) {
        long digest = referee.digest();
        for (Actor actor : stage.actors) {
            for (Route route : List.of(actor.node.up(), actor.node.down())) {
                verdict.count(Fault.LOSS, route.count(Fate.LOST));
                verdict.count(Fault.BURST, route.count(Fate.LOST_IN_BURST));
                verdict.count(Fault.DUPLICATE, route.count(Fate.DUPLICATED));
                verdict.count(Fault.REORDER, route.count(Fate.REORDERED));
                digest = Ledger.mix(digest, route.bytesSent());
            }
        }
        return new Report(
                seed,
                plan.players,
                plan.tickRate,
                network.elapsedNs() / 1e9,
                Collections.unmodifiableMap(verdict.faults()),
                digest,
                verdict.failure());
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
