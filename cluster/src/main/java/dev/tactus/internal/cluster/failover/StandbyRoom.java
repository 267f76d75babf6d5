package dev.tactus.internal.cluster.failover;

import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.cluster.replication.CopyReceiver;
import dev.tactus.internal.cluster.replication.PrimaryLink;
import dev.tactus.internal.platform.ExpectedClients;
import dev.tactus.internal.server.admission.LoginHooks;
import dev.tactus.internal.server.session.Applicant;
import dev.tactus.internal.server.storage.RoomNames;
import dev.tactus.internal.wire.MalformedException;
import java.lang.System.Logger.Level;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Another server's room, of which this one holds a copy. It claims the record when the primary falls silent or asks it
 * to. It goes on acknowledging until it learns that it has won, and then takes over with all that it has acknowledged.
 */
final class StandbyRoom implements CopyReceiver.Listener {
    private static final System.Logger LOG = System.getLogger(StandbyRoom.class.getName());

    /** How long a request to take over holds. The primary plays on a little later. */
    private static final long HAND_OVER_NS = 400_000_000;

    /** A copy that no record names is dropped once its primary has been silent this long. */
    private static final long ABANDONED_NS = 5_000_000_000L;

    private static final long NONE = Long.MIN_VALUE;

    private final HeldLogins logins = new HeldLogins();
    private final FailoverParts parts;
    private final String name;
    private final ServerId primary;
    private final long generation;
    private final RecordWrite write;
    private final Consumer<StandbyRoom> onEnded;
    private PrimaryLink link;

    /** The copy that was begun last. */
    private CopyReceiver newest;

    /** The newest copy that it could take over with. */
    private @Nullable CopyReceiver complete;

    /** The revision that a claim has expected. Until it changes, the claim may land. */
    private long claimedRevision = NONE;

    private long handOverUntilNs = NONE;
    private long expectedUntilNs;
    private int reportedLogins;
    private boolean planned;
    private boolean detached;
    private boolean ended;

    StandbyRoom(
            FailoverParts parts, ServerId primary, PrimaryLink link, CopyReceiver copy, Consumer<StandbyRoom> onEnded) {
        this.parts = parts;
        this.primary = primary;
        this.link = link;
        this.onEnded = onEnded;
        newest = copy;
        name = copy.head().room();
        generation = copy.head().generation();
        write = new RecordWrite(parts.records(), this::review);
        copy.listen(this);
    }

    String name() {
        return name;
    }

    long generation() {
        return generation;
    }

    /** Takes a later copy of the same generation. The earlier one serves until this is complete. */
    void follow(ServerId from, PrimaryLink over, CopyReceiver copy) {
        if (from.equals(primary)
                && copy.head().generation() == generation
                && copy.head().attempt() > newest.head().attempt()) {
            newest.drop();
            newest = copy;
            link = over;
            detached = false;
            reportedLogins = 0;
            copy.listen(this);
        }
    }

    /** Keeps the login of one of the room's clients, or anybody's while the primary is silent. Returns whether it has. */
    boolean hold(Applicant applicant, LoginHooks.Route route, long nowNs) {
        CopyReceiver copy = detached ? null : complete;
        if (copy != null && copy.hasClient(applicant.fingerprint(), applicant.login().instance)) {
            logins.addMember(applicant, route, nowNs);
            reportLogins();
        } else if (copy != null && !isPrimaryHeard(nowNs)) {
            logins.addOther(route);
        } else {
            return false;
        }
        return true;
    }

    /** Whether the primary is silent, and only this server can take the room over. */
    boolean isOnlyCopy(long nowNs) {
        RoomRecord record = parts.records().room(name);
        return record != null && parts.self().equals(record.standby()) && !detached && !isPrimaryHeard(nowNs);
    }

    /** Acts on the record and the primary's silence. */
    void review(long nowNs) {
        if (ended) {
            return;
        }
        RoomRecord record = parts.records().room(name);
        CopyReceiver copy = complete;
        boolean isCurrent = record != null
                && record.generation() == generation
                && record.primary().equals(primary);
        boolean mayWin = record != null && record.revision() == claimedRevision;
        if (record != null && record.generation() > generation) {
            boolean hasWon = claimedRevision != NONE
                    && record.generation() == generation + 1
                    && record.primary().equals(parts.self());
            end(hasWon ? record : null, nowNs);
        } else if (record != null
                && copy != null
                && isCurrent
                && parts.self().equals(record.standby())
                && (mayWin || !detached)) {
            boolean isAsked = nowNs < handOverUntilNs;
            if ((isAsked || parts.patience().isExhausted(primary, link, nowNs) || (mayWin && detached))
                    && write.attempt(record, record.takenOverBy(parts.self()), nowNs)) {
                claimedRevision = record.revision();
                planned = isAsked;
            }
        } else if (detached || (parts.records().isReachable() && link.isSilent(ABANDONED_NS, nowNs))) {
            end(null, nowNs);
        }
        logins.removeGone();
        if (isPrimaryHeard(nowNs)) {
            logins.sendBackIfDue(primary.address(), nowNs);
        } else if (copy != null && !ended && nowNs >= expectedUntilNs) {
            // They dial this server a moment later, and all at once.
            expectedUntilNs = nowNs + ExpectedClients.VALID_NS;
            parts.server().handshakes().expect(copy.clients(), nowNs);
        }
        reportLogins();
    }

    /** Drops the copy, and lets the held logins go their usual way. */
    void end(long nowNs) {
        end(null, nowNs);
    }

    @Override
    public void onComplete(CopyReceiver copy, long nowNs) {
        complete = copy;
    }

    @Override
    public void onHandOver(long nowNs) {
        handOverUntilNs = nowNs + HAND_OVER_NS;
        review(nowNs);
    }

    @Override
    public void onDetached(long nowNs) {
        detached = true;
        review(nowNs);
    }

    private void end(@Nullable RoomRecord won, long nowNs) {
        ended = true;
        newest.drop();
        onEnded.accept(this);
        if (won != null && complete != null) {
            takeOver(complete, won, nowNs);
        }
        logins.proceed(nowNs);
    }

    private void takeOver(CopyReceiver copy, RoomRecord won, long nowNs) {
        try {
            parts.rooms().takeOver(copy.toTakeover(won.generation()), won.opener(), this::logFailure, nowNs);
            parts.listener().onTookOver(planned);
            if (!planned) {
                parts.listener().onUnprotected(name, primary, nowNs);
            }
        } catch (MalformedException e) {
            logFailure(e);
        }
    }

    private void logFailure(Throwable cause) {
        LOG.log(Level.ERROR, "Room " + RoomNames.quote(name) + " could not be taken over", cause);
    }

    private boolean isPrimaryHeard(long nowNs) {
        return !link.isSilent(PrimaryPatience.SILENCE_NS / 2, nowNs);
    }

    private void reportLogins() {
        if (reportedLogins != logins.members()) {
            reportedLogins = logins.members();
            newest.reportLogins(reportedLogins);
        }
    }
}
