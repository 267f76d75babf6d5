package dev.tactus.internal.simulate;

import dev.tactus.internal.cluster.record.MemoryRecordStore;
import dev.tactus.internal.simnet.Node;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.simulate.SimulatedCluster.ClusterMember;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The faults of a cluster's servers, of the links between them and of their store. */
final class ClusterFaults {
    /** Long enough for a dead server's lease to run out, and for its rooms to get new standbys. */
    private static final Duration RECOVERY = Duration.ofSeconds(8);

    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

    private final Set<ClusterMember<DigestWorld>> closing = new HashSet<>();
    private final ClusterServers servers;
    private final SimulatedCluster<DigestWorld> cluster;
    private final FaultRun run;
    private final RunPlan plan;
    private final SimulatedNetwork network;
    private long calmFromNs;
    private boolean isRolling;
    private boolean hasDrainFailed;
    private boolean hasMoved;

    ClusterFaults(FaultRun run, ClusterServers servers) {
        this.run = run;
        this.servers = servers;
        cluster = servers.cluster;
        plan = run.plan;
        network = run.network;
    }

    boolean isRolling() {
        return isRolling;
    }

    /** Whether an operator has asked for a move. */
    boolean hasMoved() {
        return hasMoved;
    }

    /** Whether a server has closed with rooms that it could not move away. */
    boolean hasDrainFailed() {
        return hasDrainFailed;
    }

    /** Whether the servers and the store have got over their faults. */
    boolean isCalm() {
        return !isRolling && isUndisturbed();
    }

    /** Begins a fault, mostly at the servers of the given room, and returns whether it happened. */
    boolean inject(Fault fault, RunFixture room, Duration wanted) {
        List<ClusterMember<DigestWorld>> members = cluster.members();
        if (members.size() < 2) {
            return false;
        }
        // A standby acts after about 300 ms of silence, and the races are around that time.
        Duration length = plan.oneIn(3) ? room.withinFaultPeriod(plan.millis(200, 600)) : wanted;
        ClusterMember<DigestWorld> any = plan.pick(members);
        ClusterMember<DigestWorld> primary = cluster.primaryOf(room.roomName).orElse(any);
        ClusterMember<DigestWorld> standby = cluster.standbyOf(room.roomName).orElse(any);
        ClusterMember<DigestWorld> one = plan.oneIn(3) ? standby : primary;
        ClusterMember<DigestWorld> other = one.equals(primary) ? standby : primary;
        MemoryRecordStore store = cluster.store();
        switch (fault) {
            case MOVE -> {
                hasMoved = true;
                cluster.move(room.roomName, any);
                return true;
            }
            case ROLLING_RESTART -> {
                boolean begins = !isRolling;
                if (begins) {
                    roll(members, room);
                }
                return begins;
            }
            case SERVER_KILL -> {
                if (!servers.hasFiles && !isSpare(one)) {
                    return false;
                }
                servers.kill(one, length);
            }
            case DOUBLE_KILL -> {
                if (one.equals(other) || !plan.oneIn(2)) {
                    return false;
                }
                servers.kill(one, length);
                servers.kill(other, room.withinFaultPeriod(plan.millis(20, 8000)));
            }
            case MEMBER_FREEZE -> {
                one.machine().freeze(length);
                run.disturbances.add(one.machine(), length);
            }
            case PARTITION -> partition(one, other, length);
            case ONE_WAY_PARTITION ->
                during(length, cut -> network.setOneWayCut(one.machine(), other.machine(), cut), one.machine());
            case BAD_SERVER_LINK -> {
                Node machine = one.machine();
                during(
                        length,
                        bad -> machine.set(bad ? plan.withFaults(servers.cleanLink) : servers.cleanLink),
                        machine);
            }
            case STORE_DOWN -> during(length, store::setDown);
            case STORE_CUT -> during(length, one.session()::setCut, one.machine());
            case STORE_SLOW ->
                during(wanted, slow -> store.setDelay(slow ? plan.millis(20, 300) : servers.cleanStoreDelay));
            case LOST_ANSWER -> members.forEach(member -> member.session().loseAnswers(plan.random.nextInt(3)));
            default -> throw new IllegalArgumentException(fault + " is not a fault of a cluster");
        }
        calmFromNs =
                Math.max(calmFromNs, network.elapsedNs() + wanted.plus(RECOVERY).toNanos());
        return true;
    }

    /** Whether every room would still have a server without this one. */
    private boolean isSpare(ClusterMember<DigestWorld> member) {
        return servers.roomNames().stream()
                .allMatch(room -> Stream.of(cluster.primaryOf(room), cluster.standbyOf(room))
                        .flatMap(Optional::stream)
                        .anyMatch(server -> !server.equals(member)));
    }

    /** Cuts a server off from one other, from all others and the store, or from everything. */
    private void partition(ClusterMember<DigestWorld> one, ClusterMember<DigestWorld> other, Duration length) {
        Node machine = one.machine();
        if (plan.oneIn(2)) {
            during(length, cut -> network.setCut(machine, other.machine(), cut), machine, other.machine());
            if (plan.has(Fault.STORE_DOWN) && plan.oneIn(2)) {
                // Then both servers want to change the record when the store is back.
                during(length.dividedBy(2), cluster.store()::setDown);
            }
            return;
        }
        during(length, one.session()::setCut, machine);
        if (plan.oneIn(2)) {
            during(length, machine::setCut);
        } else {
            for (ClusterMember<DigestWorld> member : cluster.members()) {
                during(length, cut -> network.setCut(machine, member.machine(), cut));
            }
        }
    }

    private void during(Duration length, Consumer<Boolean> fault, Node... disturbed) {
        fault.accept(true);
        network.after(length, () -> fault.accept(false));
        Stream.of(disturbed).forEach(node -> run.disturbances.add(node, length));
    }

    /** Drains, closes and restarts these servers one after the other, for as long as faults may begin. */
    private void roll(List<ClusterMember<DigestWorld>> left, RunFixture room) {
        isRolling = !left.isEmpty() && room.hasFaults();
        if (!isRolling) {
            return;
        }
        ClusterMember<DigestWorld> member = left.get(0);
        Runnable next = () -> roll(left.subList(1, left.size()), room);
        if (!cluster.members().contains(member)) {
            next.run();
        } else if (servers.haveJoined()) {
            awaitDrain(member, member.node().drain(), next);
        } else {
            network.after(POLL_INTERVAL, () -> roll(left, room));
        }
    }

    /** It looks again and again, because a server that is killed meanwhile never answers. */
    private void awaitDrain(ClusterMember<DigestWorld> member, CompletableFuture<Boolean> drained, Runnable next) {
        if (!cluster.members().contains(member)) {
            next.run();
            return;
        }
        if (drained.isDone() && !drained.getNow(false)) {
            hasDrainFailed = true;
            if (isUndisturbed()) {
                run.findings.fail("a server could not move its rooms away, though all else was well");
            }
        }
        if (drained.isDone() && closing.add(member)) {
            run.findings.count(Fault.DRAIN, 1);
            servers.close(member, plan.millis(0, 1500));
        }
        network.after(POLL_INTERVAL, () -> awaitDrain(member, drained, next));
    }

    private boolean isUndisturbed() {
        return network.elapsedNs() >= calmFromNs
                && cluster.members().stream().allMatch(member -> run.disturbances.isCalm(member.machine(), RECOVERY));
    }
}
