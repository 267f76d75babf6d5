package dev.tactus.internal.simulate;

import dev.tactus.game.Limits;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Network;
import dev.tactus.internal.simnet.Route;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;

/** Strikes at random times with the faults that the plan has, and sees that each is over when faults must end. */
final class Mischief {
    private static final List<Fault> OF_THE_MATCH = List.of(
            Fault.JOIN,
            Fault.SPECTATOR,
            Fault.SERVER_FREEZE,
            Fault.PAUSE,
            Fault.TICK_RATE,
            Fault.NEW_MATCH,
            Fault.SERVER_RESTART);
    private static final List<Fault> OF_A_CLIENT = List.of(
            Fault.ONE_WAY_CUT,
            Fault.OUTAGE,
            Fault.NARROW_LINK,
            Fault.BACK_PRESSURE,
            Fault.FREEZE,
            Fault.SUSPEND,
            Fault.STALL,
            Fault.ADDRESS_CHANGE,
            Fault.CRASH,
            Fault.LEAVE,
            Fault.INPUT_FLOOD,
            Fault.CORRUPTION,
            Fault.HISTORY_OVERRUN);
    private static final Duration OVERRUN = Duration.ofSeconds(3);
    private static final int OVERRUN_COMMANDS = 70;

    private final Stage stage;
    private final Plan plan;
    private final Network network;
    private final Host host;
    private final List<Fault> faults;
    private boolean overrun;
    private boolean betweenMatches;

    Mischief(Stage stage) {
        this.stage = stage;
        plan = stage.plan;
        network = stage.network;
        host = stage.host;
        faults = Stream.concat(OF_THE_MATCH.stream(), OF_A_CLIENT.stream())
                .filter(plan::has)
                .toList();
    }

    void start() {
        int most = plan.oneIn(6) ? 60 : 14;
        for (int strikes = faults.isEmpty() ? 0 : plan.random.nextInt(2, most); strikes > 0; strikes--) {
            network.after(
                    plan.millis(0, (int) Stage.FAULTS.toMillis() - 100),
                    () -> strike(faults.get(plan.random.nextInt(faults.size()))));
        }
        if (plan.has(Fault.SERVER_RESTART)) {
            // The files are paid for, so one restart is not left to chance.
            network.after(plan.millis(2000, (int) Stage.FAULTS.toMillis() - 100), () -> strike(Fault.SERVER_RESTART));
        }
        for (int commands = plan.random.nextInt(6); commands > 0; commands--) {
            network.after(
                    plan.millis(0, (int) Stage.PLAY.toMillis()),
                    () -> command(plan.random.nextInt(Payload.SHORTEST, 2000)));
        }
        network.after(Stage.FAULTS, this::heal);
    }

    private void strike(Fault fault) {
        List<Actor> active = stage.active();
        Duration left = Stage.FAULTS.minusNanos(network.elapsedNs() + 1);
        Duration wanted = plan.millis(20, plan.oneIn(3) ? 8000 : 1500);
        Duration length = wanted.compareTo(left) < 0 ? wanted : left;
        boolean struck = OF_THE_MATCH.contains(fault)
                ? strikeMatch(fault, length)
                : !active.isEmpty() && strikeClient(fault, active.get(plan.random.nextInt(active.size())), length);
        if (struck) {
            stage.verdict.count(fault, 1);
        }
    }

    private boolean strikeMatch(Fault fault, Duration length) {
        switch (fault) {
            case JOIN, SPECTATOR -> stage.join(fault == Fault.SPECTATOR);
            case SERVER_FREEZE -> network.server().freeze(length);
            case PAUSE -> {
                host.room().pause();
                network.after(length, host.room()::resume);
            }
            case TICK_RATE -> {
                return host.setTickRate(plan.nextTickRate());
            }
            case SERVER_RESTART -> {
                return host.restart(length);
            }
            case NEW_MATCH -> {
                return startAnother(length);
            }
            default -> throw new IllegalArgumentException(fault + " is not a fault of the match");
        }
        return true;
    }

    private boolean strikeClient(Fault fault, Actor actor, Duration length) {
        ClientNode node = actor.node;
        Route route = plan.oneIn(2) ? node.up() : node.down();
        switch (fault) {
            case ONE_WAY_CUT -> cut(route, length);
            case OUTAGE -> {
                cut(node.up(), length);
                cut(node.down(), length);
            }
            case NARROW_LINK -> {
                route.set(route.conditions().withRate(plan.random.nextInt(16_000, 400_000), plan.millis(50, 1000)));
                network.after(length, () -> route.set(route.conditions().withRate(0, Duration.ZERO)));
            }
            case BACK_PRESSURE -> {
                (route == node.up() ? node : network.server()).setBackPressure(plan.random.nextDouble(0.8));
                network.after(length, () -> List.of(node, network.server()).forEach(any -> any.setBackPressure(0)));
            }
            case FREEZE -> node.freeze(length);
            case SUSPEND -> node.suspend(length);
            case STALL -> node.stall(length);
            case ADDRESS_CHANGE -> node.changeAddress();
            case CRASH -> {
                actor.crash();
                if (!plan.oneIn(3)) {
                    network.after(length, () -> stage.rejoin(actor));
                }
            }
            case LEAVE ->
                actor.leave(() -> {
                    if (stage.isPlaying() && plan.oneIn(2)) {
                        stage.rejoin(actor);
                    }
                });
            case HISTORY_OVERRUN -> {
                if (overrun || network.elapsedNs() > Stage.FAULTS.minus(OVERRUN).toNanos()) {
                    return false;
                }
                overrun = true;
                cut(node.down(), OVERRUN);
                chatter(OVERRUN_COMMANDS);
            }
            case CORRUPTION -> {
                // It counts itself, since the game's thread may find nothing to corrupt.
                node.after(Duration.ZERO, () -> actor.drift.corrupt(actor.client, plan.random.nextInt(Long.SIZE)));
                return false;
            }
            case INPUT_FLOOD -> {
                if (actor.spectator) {
                    return false;
                }
                node.after(Duration.ZERO, actor::flood);
            }
            default -> throw new IllegalArgumentException(fault + " is not a fault of one client");
        }
        return true;
    }

    /** Starts the next match at once, or ends this one and starts the next after a break. */
    private boolean startAnother(Duration pause) {
        if (betweenMatches) {
            return false;
        }
        byte[] parameters = Ledger.parameters(++stage.referee.latestMatch, plan.terrainBytes);
        betweenMatches = true;
        host.room().end(new byte[0]);
        network.after(plan.oneIn(2) ? Duration.ZERO : pause, () -> {
            betweenMatches = false;
            host.room().start(parameters);
        });
        return true;
    }

    private void cut(Route route, Duration length) {
        route.set(route.conditions().withCut(true));
        network.after(length, () -> route.set(route.conditions().withCut(false)));
    }

    private void chatter(int commands) {
        if (commands > 0 && stage.isPlaying()) {
            command(Limits.COMMAND_BYTES);
            network.server().after(Duration.ofMillis(25), () -> chatter(commands - 1));
        }
    }

    private void command(int length) {
        Account account = stage.referee.host();
        UnsafeBuffer payload = new UnsafeBuffer(new byte[length]);
        Payload.write(payload, payload.capacity(), account.author, account.nextSerial(), false);
        if (!host.isDown() && host.room().send(payload.byteArray())) {
            account.submitted(false, false, stage.referee.match(), stage.referee.era());
        }
    }

    private void heal() {
        if (plan.has(Fault.TICK_RATE)) {
            // The hash interval, and so the time that a repair takes, was picked for this rate.
            host.setTickRate(plan.tickRate);
        }
        for (Actor actor : stage.actors) {
            actor.node.up().set(actor.cleanUp);
            actor.node.down().set(actor.cleanDown);
        }
    }
}
