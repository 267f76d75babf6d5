package dev.tactus.internal.cluster.failover;

import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.cluster.replication.CopySender;
import dev.tactus.internal.cluster.replication.StandbyLink;
import dev.tactus.internal.server.match.MatchState;
import dev.tactus.internal.server.room.HostedRoom;
import org.jspecify.annotations.Nullable;

/**
 * Feeds one room to one standby, through its successive matches and over one link after another. Once the standby has
 * caught up, it defers the room's commits, and commits what the standby has stored.
 */
final class StandbyFeed implements CopySender.Listener {
    /** Shorter than the standby's patience, so that the primary keeps a room if only the link between them fails. */
    private static final long SILENCE_NS = 250_000_000;

    /** How long a standby that is heard may leave something unanswered, such as the snapshot of a next match. */
    private static final long ANSWER_NS = 2_000_000_000L;

    private static final long REDIAL_NS = 250_000_000;
    private static final long NONE = Long.MAX_VALUE;

    private final FailoverParts parts;
    private final HostedRoom room;
    private final ServerId standby;
    private final long generation;
    private StandbyLink link;
    private @Nullable CopySender sender;
    private long redialNs;

    // What the standby must have stored before the record may name it: all that was committed without it.
    private long owedPosition;
    private long owedVersion;

    private long lastSentNs;
    private long unansweredSinceNs = NONE;
    private long answeredSentNs = Long.MIN_VALUE;
    private long storedTick;
    private boolean defers;
    private boolean caughtUp;

    StandbyFeed(FailoverParts parts, HostedRoom room, ServerId standby, long generation, long nowNs) {
        this.parts = parts;
        this.room = room;
        this.standby = standby;
        this.generation = generation;
        link = parts.links().to(standby, nowNs);
    }

    ServerId standby() {
        return standby;
    }

    /** The copy that is being sent, if there is one. */
    @Nullable
    CopySender sender() {
        return sender;
    }

    /** Whether the standby has all that is committed, and nothing more is committed without it. */
    boolean isCaughtUp() {
        return caughtUp;
    }

    /** Whether the standby has answered something that was sent at this time or later. */
    boolean hasAnsweredSince(long timeNs) {
        return answeredSentNs >= timeNs;
    }

    /** Whether the room needs the standby, and that has been silent or has owed an answer for this long. */
    boolean isStalled(long limitNs, long nowNs) {
        return isOverdue(limitNs, nowNs) || (defers && link.isSilent(limitNs, nowNs));
    }

    /** Whether the room should go on without this standby. That can pass again, while the record cannot be written. */
    boolean isFailing(long nowNs) {
        return link.isClosed()
                || (sender != null && sender.hasFailed())
                || room.match().state() == MatchState.FAILED
                || (defers && link.isSilent(SILENCE_NS, nowNs))
                || isOverdue(ANSWER_NS, nowNs);
    }

    /** Sends what has changed in the room. */
    void update(long nowNs) {
        if (sender != null && sender.isOutdated()) {
            removeSender();
        }
        if (sender == null && (defers ? !link.isClosed() : link.takesAnother())) {
            sender = link.attach(room, generation, parts.links().nextAttempt(), this);
            owedPosition = Long.MIN_VALUE;
        }
        if (sender != null && sender.sendChanges(nowNs)) {
            lastSentNs = nowNs;
            unansweredSinceNs = Math.min(unansweredSinceNs, nowNs);
        }
    }

    /** Begins again if the link or the copy has broken. It is for a standby that the room cannot do without yet. */
    void repair(long nowNs) {
        if (nowNs >= redialNs && (link.isClosed() || (sender != null && sender.hasFailed()))) {
            redialNs = nowNs + REDIAL_NS;
            removeSender();
            link = parts.links().to(standby, nowNs);
        }
    }

    /** Sends nothing more. The standby drops its copy if it is told to, and otherwise may take over with it. */
    void close(boolean tellsStandby) {
        if (sender != null && tellsStandby) {
            sender.detach();
        }
        removeSender();
    }

    @Override
    public void onStored(long tick, long position, long version, long sentNs, long nowNs) {
        answeredSentNs = sentNs;
        unansweredSinceNs = sentNs >= lastSentNs ? NONE : sentNs;
        if (!defers) {
            defers = true;
            room.committer().defer();
            owedPosition = room.match().log().commitPosition();
            owedVersion = room.membershipVersion();
            room.wake();
        } else if (tick != storedTick) {
            parts.listener().onCommit(nowNs - sentNs);
        }
        storedTick = tick;
        room.committer().confirm(tick, position, version, nowNs);
        if (!caughtUp && position >= owedPosition && version >= owedVersion) {
            caughtUp = true;
            room.wake();
        }
    }

    @Override
    public void onNews() {
        room.wake();
    }

    private boolean isOverdue(long limitNs, long nowNs) {
        return defers && unansweredSinceNs != NONE && nowNs - unansweredSinceNs > limitNs;
    }

    private void removeSender() {
        if (sender != null) {
            link.remove(sender);
            sender = null;
        }
    }
}
