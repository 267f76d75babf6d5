package dev.tactus.internal.simulate;

import dev.tactus.game.Limits;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Node;
import dev.tactus.internal.simnet.Route;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.Room;
import java.time.Duration;
import java.util.List;
import java.util.function.BiPredicate;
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
    private final RoomHost host;
    private final List<Fault> faults;
    private boolean overrun;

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
        // Each reconnection costs a key exchange, and the other kinds of run have many of their own.
        int most = plan.kind.hasTakeovers() ? 10 / plan.rooms : 14;
        schedule(faults, plan.oneIn(plan.kind.hasTakeovers() ? 16 : 6) ? 60 / plan.rooms : most, this::inject);
        fixture.paths.ifPresent(paths -> schedule(plan.pathFaults(), plan.oneIn(4) ? 16 : 5, paths::inject));
        schedule(plan.hostFaults(), 16 / plan.rooms, host::inject);
        if (plan.has(Fault.SERVER_RESTART)) {
            // Writing the server's files makes a run slower, so make sure that such a run has at least one restart.
            network.after(
                    plan.millis(2000, (int) RunFixture.FAULT_PERIOD.toMillis() - 100),
                    () -> begin(Fault.SERVER_RESTART, this::inject));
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
            for (Room room : host.rooms()) {
                if (!fixture.isBetweenMatches && room.phase() == Room.Phase.WAITING) {
                    room.begin();
                }
            }
            beginLobbies();
        });
    }

    /** Has some of these faults begin at random times: at least two, and fewer than {@code most}. */
    private void schedule(List<Fault> kinds, int most, BiPredicate<Fault, Duration> injection) {
        for (int injections = kinds.isEmpty() ? 0 : plan.random.nextInt(2, most); injections > 0; injections--) {
            network.after(
                    plan.millis(0, (int) RunFixture.FAULT_PERIOD.toMillis() - 100),
                    () -> begin(plan.pick(kinds), injection));
        }
    }

    private void begin(Fault fault, BiPredicate<Fault, Duration> injection) {
        if (injection.test(fault, fixture.withinFaultPeriod(plan.millis(20, plan.oneIn(3) ? 8000 : 1500)))) {
            fixture.findings.count(fault, 1);
        }
    }

    private boolean inject(Fault fault, Duration length) {
        List<RandomClient> active = fixture.active();
        return MATCH_FAULTS.contains(fault)
                ? injectIntoMatch(fault, length)
                : !active.isEmpty() && injectIntoClient(fault, plan.pick(active), length);
    }

    private boolean injectIntoMatch(Fault fault, Duration length) {
        switch (fault) {
            case JOIN, SPECTATOR -> fixture.join(fault == Fault.SPECTATOR);
            case SERVER_FREEZE -> {
                host.node().freeze(length);
                fixture.disturbances.add(host.node(), length);
            }
            case PAUSE -> {
                host.rooms().forEach(Room::pause);
                network.after(length, () -> host.rooms().forEach(Room::resume));
            }
            case TICK_RATE -> {
                return setTickRate(plan.nextTickRate());
            }
            case SERVER_RESTART -> {
                return host.inject(fault, length);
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
        if (peer.isWilling && (fault == Fault.CORRUPTION || (fault == Fault.ADDRESS_CHANGE && !plan.hasInvite))) {
            // A successor's state becomes the truth, and without an invite its address is the only way to it.
            return false;
        }
        fixture.disturbances.add(node, fault == Fault.HISTORY_OVERRUN ? OVERRUN : length);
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
                Node pressed = route == node.up() ? node : host.node();
                pressed.setBackPressure(plan.random.nextDouble(0.8));
                network.after(length, () -> pressed.setBackPressure(0));
            }
            case FREEZE -> node.freeze(length);
            case SUSPEND -> peer.suspend(length);
            case STALL -> node.stall(length);
            case ADDRESS_CHANGE -> node.changeAddress();
            case CRASH, LEAVE -> fixture.remove(peer, fault == Fault.CRASH, length);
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
        Room room = host.room().orElse(null);
        if (fixture.isBetweenMatches || room == null) {
            return false;
        }
        byte[] parameters = fixture.nextMatch();
        Runnable start = () -> host.rooms().forEach(current -> current.start(parameters));
        if (room.phase() == Room.Phase.WAITING && plan.oneIn(2)) {
            start.run();
            return true;
        }
        fixture.isBetweenMatches = true;
        host.rooms().forEach(current -> current.end(new byte[0]));
        network.after(plan.oneIn(2) ? Duration.ZERO : pause, () -> {
            fixture.isBetweenMatches = false;
            start.run();
        });
        return true;
    }

    private boolean setTickRate(int rate) {
        host.rooms().forEach(room -> room.setTickRate(rate));
        return !host.rooms().isEmpty();
    }

    private void cut(Route route, Duration length) {
        route.set(route.conditions().withCut(true));
        network.after(length, () -> route.set(route.conditions().withCut(false)));
    }

    private void sendLargeCommands(int commands) {
        if (commands > 0 && fixture.isPlaying()) {
            command(Limits.COMMAND_BYTES);
            host.node().after(Duration.ofMillis(25), () -> sendLargeCommands(commands - 1));
        }
    }

    private void command(int length) {
        InputAudit tracker = fixture.serverCheck.host();
        UnsafeBuffer payload = new UnsafeBuffer(new byte[length]);
        TaggedPayload.write(payload, payload.capacity(), tracker.author, tracker.nextSerial(), false);
        if (host.room().filter(room -> room.send(payload.byteArray())).isPresent()) {
            tracker.submitted(false, false, fixture.serverCheck.match(), fixture.serverCheck.generation());
        }
    }

    private void endFaults() {
        if (plan.has(Fault.TICK_RATE)) {
            // The hash interval, and so the time that a repair takes, was picked for this rate.
            setTickRate(plan.tickRate);
        }
        for (RandomClient peer : fixture.clients) {
            peer.node.up().set(peer.cleanUpRoute);
            peer.node.down().set(peer.cleanDownRoute);
        }
    }
}
