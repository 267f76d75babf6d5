package dev.tactus.internal.cluster.failover;

import dev.tactus.internal.cluster.replication.CopySender;
import dev.tactus.internal.server.room.HostedRoom;

/**
 * Hands a room to its standby with the shortest gap. The clients first log in there while they play on here. Only then
 * do the ticks stop, and the standby claims the record.
 *
 * <p>The target first becomes the standby, if it is not, and gets a fresh snapshot. The room has no standby in between.
 * Before the claim the primary lets its listener hear of the last tick, and sends the standby the calls that this
 * makes. If those end the match, it plays that end first. A server that closes without draining stops the ticks without
 * waiting for the clients.
 */
final class PlannedMove {
    private enum Step {
        GATHERING,
        SETTLING,
        HANDED_OVER
    }

    /** How long to wait for one more client to reach the standby, and for the room to finish changing its match. */
    private static final long GATHER_NS = 1_500_000_000L;

    /** How long to wait for all. The standby drops a login after about nine seconds. */
    private static final long MAX_GATHER_NS = 6_000_000_000L;

    /** How long to wait for the listener to hear of the last ticks. Any later ones are reported by both servers. */
    private static final long SETTLE_NS = 40_000_000;

    /** The ticks go on here if the record has not changed by then. That is safe, as they wait for the standby. */
    private static final long CLAIM_NS = 500_000_000;

    private final HostedRoom room;
    private final MoveLimit limit;
    private final int clients;
    private final long begunNs;
    private int gathered;
    private Step step = Step.GATHERING;
    private long untilNs;

    /** When the listener was found to have heard of the last tick. Its calls are here in any later cycle. */
    private long reportedNs;

    /** Begins to wait for the clients, whom the caller sends ahead. */
    PlannedMove(HostedRoom room, CopySender copy, MoveLimit limit, long nowNs) {
        this.limit = limit;
        clients = room.sessions().size();
        limit.onBegun(clients);
        begunNs = nowNs;
        this.room = room;
        untilNs = nowNs + GATHER_NS;
        copy.renewSnapshot();
    }

    /** Whether the room needs its turns more often than it has them. */
    boolean isHurried() {
        return step == Step.SETTLING;
    }

    /** Takes the next step if that is due, and returns false once the move has failed. */
    boolean advance(CopySender copy, long nowNs) {
        if (step == Step.GATHERING && copy.heldLogins() > gathered) {
            gathered = copy.heldLogins();
            untilNs = Math.min(nowNs + GATHER_NS, begunNs + MAX_GATHER_NS);
        }
        boolean isLate = nowNs >= untilNs;
        if (step == Step.GATHERING && (isLate || isGathered(copy, nowNs))) {
            step = Step.SETTLING;
            untilNs = nowNs + SETTLE_NS;
            reportedNs = Long.MAX_VALUE;
            room.committer().hold(true);
        } else if (step == Step.SETTLING) {
            settle(copy, nowNs);
        } else if (step == Step.HANDED_OVER && isLate) {
            return false;
        }
        return true;
    }

    /** Lets the ticks go on, if the room is still here. */
    void end() {
        limit.onEnded(clients);
        room.committer().hold(false);
    }

    /** Takes along what the host does about the last ticks. If that ends the match, the ticks go on here until it has. */
    private void settle(CopySender copy, long nowNs) {
        room.carryOutCalls(nowNs);
        if (room.reportedTick() == room.match().tick()) {
            reportedNs = Math.min(reportedNs, nowNs);
        }
        if (room.isChanging() && nowNs < begunNs + MAX_GATHER_NS) {
            step = Step.GATHERING;
            untilNs = begunNs + MAX_GATHER_NS;
            room.committer().hold(false);
        } else if (nowNs > reportedNs || nowNs >= untilNs) {
            step = Step.HANDED_OVER;
            untilNs = nowNs + CLAIM_NS;
            copy.handOver(nowNs);
        }
    }

    private boolean isGathered(CopySender copy, long nowNs) {
        return copy.hasNewestSnapshot()
                && !room.isChanging()
                && copy.heldLogins()
                        >= room.sessions().clients().stream()
                                .filter(client -> client.isLinkUp(nowNs))
                                .count();
    }
}
