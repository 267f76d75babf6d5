package dev.tactus.internal.simulate;

import dev.tactus.game.Limits;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Route;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.Room;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;

/** Injects the plan's faults at random times, and ends each one within {@link RunFixture#FAULT_PERIOD}. */
final class FaultInjector {
    private static final List<Fault> MATCH_FAULTS = List.of(
            Fault.JOIN,
            Fault.SPECTATOR,
            Fault.SERVER_FREEZE,
            Fault.PAUSE,
            Fault.TICK_RATE,
            Fault.NEW_MATCH,
            Fault.SERVER_RESTART);
    private static final List<Fault> CLIENT_FAULTS = List.of(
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

    private final RunFixture fixture;
    private final RunPlan plan;
    private final SimulatedNetwork network;
    private final RestartableServer host;
    private final List<Fault> faults;
    private boolean overrun;
    private boolean betweenMatches;

    FaultInjector(RunFixture fixture) {
        this.fixture = fixture;
        plan = fixture.plan;
        network = fixture.network;
        host = fixture.host;
        faults = Stream.concat(MATCH_FAULTS.stream(), CLIENT_FAULTS.stream())
                .filter(plan::has)
                .toList();
    }

    void start() {
        int most = plan.oneIn(6) ? 60 : 14;
        for (int injections = faults.isEmpty() ? 0 : plan.random.nextInt(2, most); injections > 0; injections--) {
            network.after(
                    plan.millis(0, (int) RunFixture.FAULT_PERIOD.toMillis() - 100),
                    () -> inject(faults.get(plan.random.nextInt(faults.size()))));
        }
        if (plan.has(Fault.SERVER_RESTART)) {
            // Writing the server's files makes a run slower, so make sure that such a run has at least one restart.
            network.after(
                    plan.millis(2000, (int) RunFixture.FAULT_PERIOD.toMillis() - 100),
                    () -> inject(Fault.SERVER_RESTART));
        }
        for (int commands = plan.random.nextInt(6); commands > 0; commands--) {
            network.after(
                    plan.millis(0, (int) RunFixture.PLAY_PERIOD.toMillis()),
                    () -> command(plan.random.nextInt(TaggedPayload.MIN_LENGTH, 2000)));
        }
        network.after(RunFixture.FAULT_PERIOD, this::endFaults);
        if (plan.has(Fault.LOBBY)) {
            beginLobbies();
        }
    }

    /** The host begins a waiting match now and then, since a player who has crashed or stopped playing is never ready. */
    private void beginLobbies() {
        network.after(plan.millis(1000, 6000), () -> {
            if (!host.isDown() && !betweenMatches && host.room().phase() == Room.Phase.WAITING) {
                host.room().begin();
            }
            beginLobbies();
        });
    }

    private void inject(Fault fault) {
        List<RandomClient> active = fixture.active();
        Duration left = RunFixture.FAULT_PERIOD.minusNanos(network.elapsedNs() + 1);
        Duration wanted = plan.millis(20, plan.oneIn(3) ? 8000 : 1500);
        Duration length = wanted.compareTo(left) < 0 ? wanted : left;
        boolean injected = MATCH_FAULTS.contains(fault)
                ? injectIntoMatch(fault, length)
                : !active.isEmpty() && injectIntoClient(fault, active.get(plan.random.nextInt(active.size())), length);
        if (injected) {
            fixture.findings.count(fault, 1);
        }
    }

    private boolean injectIntoMatch(Fault fault, Duration length) {
        switch (fault) {
            case JOIN, SPECTATOR -> fixture.join(fault == Fault.SPECTATOR);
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

    private boolean injectIntoClient(Fault fault, RandomClient peer, Duration length) {
        ClientNode node = peer.node;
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
                peer.crash();
                if (!plan.oneIn(3)) {
                    network.after(length, () -> fixture.rejoin(peer));
                }
            }
            case LEAVE ->
                peer.leave(() -> {
                    if (fixture.isPlaying() && plan.oneIn(2)) {
                        fixture.rejoin(peer);
                    }
                });
            case HISTORY_OVERRUN -> {
                if (overrun
                        || network.elapsedNs()
                                > RunFixture.FAULT_PERIOD.minus(OVERRUN).toNanos()) {
                    return false;
                }
                overrun = true;
                cut(node.down(), OVERRUN);
                sendLargeCommands(OVERRUN_COMMANDS);
            }
            case CORRUPTION -> {
                // CorruptionCheck counts this fault, because the client may have no state to corrupt yet.
                node.after(
                        Duration.ZERO, () -> peer.corruptionCheck.corrupt(peer.client, plan.random.nextInt(Long.SIZE)));
                return false;
            }
            case INPUT_FLOOD -> {
                if (peer.spectator) {
                    return false;
                }
                node.after(Duration.ZERO, peer::flood);
            }
            default -> throw new IllegalArgumentException(fault + " is not a fault of one client");
        }
        return true;
    }

    /** Starts the next match at once, or ends this one and starts the next after a break. A waiting one may just be replaced. */
    private boolean startAnother(Duration pause) {
        if (betweenMatches) {
            return false;
        }
        byte[] parameters = DigestWorld.parameters(++fixture.serverCheck.latestMatch, plan.terrainBytes);
        if (host.room().phase() == Room.Phase.WAITING && plan.oneIn(2)) {
            return host.room().start(parameters);
        }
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

    private void sendLargeCommands(int commands) {
        if (commands > 0 && fixture.isPlaying()) {
            command(Limits.COMMAND_BYTES);
            network.server().after(Duration.ofMillis(25), () -> sendLargeCommands(commands - 1));
        }
    }

    private void command(int length) {
        InputAudit tracker = fixture.serverCheck.host();
        UnsafeBuffer payload = new UnsafeBuffer(new byte[length]);
        TaggedPayload.write(payload, payload.capacity(), tracker.author, tracker.nextSerial(), false);
        if (!host.isDown() && host.room().send(payload.byteArray())) {
            tracker.submitted(false, false, fixture.serverCheck.match(), fixture.serverCheck.generation());
        }
    }

    private void endFaults() {
        if (plan.has(Fault.TICK_RATE)) {
            // The hash interval, and so the time that a repair takes, was picked for this rate.
            host.setTickRate(plan.tickRate);
        }
        for (RandomClient peer : fixture.clients) {
            peer.node.up().set(peer.cleanUpRoute);
            peer.node.down().set(peer.cleanDownRoute);
        }
    }
}
