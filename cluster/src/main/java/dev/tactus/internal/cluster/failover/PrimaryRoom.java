package dev.tactus.internal.cluster.failover;

import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.cluster.replication.CopySender;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.server.session.ClientSession;
import dev.tactus.internal.wire.Redirect;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A room of this server, and the standby that its record names. It keeps one rule: while the record names a standby, or
 * a write that would name one may still land, no tick is committed that this standby has not stored.
 */
final class PrimaryRoom {
    /** After this long without an answer the standby may have taken over, which the clients cannot tell from here. */
    private static final long STALL_NS = 350_000_000;

    private static final long REDIRECT_GAP_NS = 2_000_000_000L;
    private static final long FOLLOW_GAP_NS = 5_000_000_000L;
    private static final long NONE = Long.MIN_VALUE;

    private final FailoverParts parts;
    private final HostedRoom room;
    private final RecordWrite write;
    private final ClientDirections directions;
    private @Nullable RoomRecord known;
    private @Nullable ServerId wanted;
    private @Nullable StandbyFeed feed;
    private @Nullable PlannedMove move;

    /** The revision of the record that a write which names a standby has expected. Until it changes, that may land. */
    private long namingRevision = NONE;

    /** When the record was found missing, while the room had a standby. */
    private long vanishedNs = NONE;

    private long generation;
    private long redirectNs;
    private long followClientsNs;
    private boolean wantsMove;
    private boolean isProtected;

    PrimaryRoom(FailoverParts parts, HostedRoom room) {
        this.parts = parts;
        this.room = room;
        readRecord();
        write = new RecordWrite(parts.records(), nowNs -> room.wake());
        directions = new ClientDirections(room, parts.records());
    }

    /** The server that is its standby, or is to become it. */
    @Nullable
    ServerId standby() {
        return wanted;
    }

    boolean isProtected() {
        return isProtected;
    }

    boolean isHurried() {
        return move != null && move.isHurried();
    }

    /** Sets the standby that the room should have, and whether it should move there. A move that has begun goes on. */
    void want(@Nullable ServerId standby, boolean moves) {
        if (move == null && (moves != wantsMove || !Objects.equals(standby, wanted))) {
            wanted = standby;
            wantsMove = moves;
            wake();
        }
    }

    void wake() {
        room.wake();
    }

    void onAdmitted(ClientSession client) {
        directions.tell(client);
        if (move != null && feed != null) {
            directions.sendAhead(client, feed.standby());
        }
    }

    /** Takes note of the record, and has the room look at it. */
    void onRecordChanged(long nowNs) {
        readRecord();
        if (known == null && vanishedNs == NONE && room.committer().isDeferred()) {
            vanishedNs = nowNs;
        }
        if (!leaveIfSuperseded(nowNs)) {
            wake();
        }
    }

    /** Sends the standby what the turn has changed, and brings the record in line. */
    void onTurn(long nowNs) {
        if (leaveIfSuperseded(nowNs)) {
            return;
        }
        if (feed == null && wanted != null && known != null) {
            feed = new StandbyFeed(parts, room, wanted, known.generation(), nowNs);
        }
        StandbyFeed current = feed;
        if (current == null) {
            return;
        }
        current.update(nowNs);
        RoomRecord record = known;
        if (vanishedNs != NONE) {
            confirmWithoutRecord(current, nowNs);
        } else if (current.standby().equals(wanted) && !current.isFailing(nowNs)) {
            keep(current, record, nowNs);
        } else {
            giveUp(current, record, nowNs);
        }
        if (current == feed && current.isStalled(STALL_NS, nowNs) && nowNs >= redirectNs) {
            redirectNs = nowNs + REDIRECT_GAP_NS;
            directions.sendAhead(current.standby());
        }
    }

    /** The server is closing. A room with a standby goes there at once. */
    void onServerStopping(long nowNs) {
        CopySender copy = feed == null ? null : feed.sender();
        RoomRecord record = known;
        if (copy != null
                && record != null
                && record.standby() != null
                && parts.rooms().find(room.name()) == room) {
            // A match that ticks would keep the host's last commands for its next bundle.
            room.match().hold(true, nowNs);
            copy.handOver(nowNs);
            leave(record.standby(), nowNs);
        }
    }

    /** The room has closed its last tick. */
    void onStopping() {
        endMove();
        closeFeed(true);
    }

    /** A record of an earlier generation is from a backup of the store, and counts as missing. */
    private void readRecord() {
        RoomRecord record = parts.records().room(room.name());
        generation = Math.max(generation, record == null ? 0 : record.generation());
        known = record != null && record.generation() == generation ? record : null;
    }

    private boolean leaveIfSuperseded(long nowNs) {
        RoomRecord record = known;
        if (record == null || record.primary().equals(parts.self())) {
            return false;
        }
        leave(record.primary(), nowNs);
        return true;
    }

    private void keep(StandbyFeed current, @Nullable RoomRecord record, long nowNs) {
        if (record == null || !current.isCaughtUp()) {
            return;
        }
        directions.setStandby(current.standby());
        if (current.standby().equals(record.standby())) {
            announceProtected(nowNs);
            advanceMove(current, nowNs);
        } else if (parts.records().isReachable()
                && write.attempt(record, record.withStandby(current.standby()), nowNs)) {
            namingRevision = record.revision();
        }
    }

    private void announceProtected(long nowNs) {
        if (!isProtected) {
            isProtected = true;
            room.tell(listener -> listener.onProtected(room.handle()));
            parts.listener().onProtected(room.name(), nowNs);
        }
    }

    private void advanceMove(StandbyFeed current, long nowNs) {
        CopySender copy = current.sender();
        if (copy == null) {
            return;
        }
        if (move != null && !move.advance(copy, nowNs)) {
            endMove();
            followClientsNs = nowNs + FOLLOW_GAP_NS;
            parts.listener().onUnprotected(room.name(), current.standby(), nowNs);
        } else if (move == null
                && copy.isComplete()
                && ((wantsMove
                                && parts.records().isReachable()
                                && parts.moves().allows(room.sessions().size()))
                        || haveClientsLeft(copy, nowNs))) {
            move = new PlannedMove(room, copy, parts.moves(), nowNs);
            directions.sendAhead(current.standby());
        }
    }

    /** Whether most clients have lost this server and wait at the standby, so that the room should follow them. */
    private boolean haveClientsLeft(CopySender copy, long nowNs) {
        int half = room.sessions().size() / 2;
        return copy.heldLogins() > half
                && nowNs >= followClientsNs
                && room.sessions().clients().stream()
                                .filter(client -> client.connection() != null && !client.isLinkUp(nowNs))
                                .count()
                        > half;
    }

    /** Goes on without the standby once the record says so. Until then it is still needed. */
    private void giveUp(StandbyFeed current, @Nullable RoomRecord record, long nowNs) {
        endMove();
        if (record != null && (record.standby() != null || record.revision() == namingRevision)) {
            write.attempt(record, record.withStandby(null), nowNs);
            current.repair(nowNs);
            return;
        }
        boolean hasFailed = current.standby().equals(wanted);
        closeFeed(true);
        directions.setStandby(null);
        room.committer().stopDeferring(nowNs);
        if (hasFailed) {
            wanted = null;
            wantsMove = false;
            parts.listener().onUnprotected(room.name(), current.standby(), nowNs);
        }
    }

    /**
     * A record is missing if the store has lost it, but also if the standby took over and has closed the room since.
     * Only an answer of the standby rules that out.
     */
    private void confirmWithoutRecord(StandbyFeed current, long nowNs) {
        CopySender copy = current.sender();
        if (current.hasAnsweredSince(vanishedNs)) {
            vanishedNs = NONE;
        } else if (copy == null || current.isFailing(nowNs)) {
            leave(null, nowNs);
        } else {
            copy.sendSync(nowNs);
        }
    }

    private void endMove() {
        if (move != null) {
            move.end();
            move = null;
            wantsMove = false;
        }
    }

    private void leave(@Nullable ServerId successor, long nowNs) {
        closeFeed(false);
        parts.rooms().evict(room, successor == null ? null : new Redirect(successor.address()), nowNs);
    }

    private void closeFeed(boolean tellsStandby) {
        if (feed != null) {
            feed.close(tellsStandby);
            feed = null;
            isProtected = false;
        }
    }
}
