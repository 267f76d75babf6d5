package dev.tactus.internal.server.room;

import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.server.session.SessionTable;

/**
 * Closes a room's ticks and commits them, which shows them to its clients, its simulation and its files. A lone server
 * commits each at once. While commits are deferred, only {@link #confirm} does.
 */
public final class TickCommitter {
    /**
     * Waking the simulation's thread costs more than a small step does, so at high rates it gets several ticks at a
     * time.
     */
    private static final long WAKE_GAP_NS = 8_000_000;

    private final SessionTable sessions;
    private final BundleFanOut fanOut;
    private final SharedRoomParts shared;
    private final RoomScheduler.Slot slot;
    private int uncommittedTicks;
    private long wokenNs;
    private boolean deferred;
    private boolean held;

    TickCommitter(SessionTable sessions, BundleFanOut fanOut, SharedRoomParts shared, RoomScheduler.Slot slot) {
        this.sessions = sessions;
        this.fanOut = fanOut;
        this.shared = shared;
        this.slot = slot;
    }

    /** From now on no tick is committed, and no new client welcomed, until that is confirmed. */
    public void defer() {
        if (!deferred) {
            deferred = true;
            sessions.confirm(sessions.version());
        }
    }

    /** Commits what is waiting, and every later tick at once. */
    public void stopDeferring(long nowNs) {
        deferred = false;
        confirm(match().tick(), match().log().appendPosition(), Long.MAX_VALUE, nowNs);
    }

    public boolean isDeferred() {
        return deferred;
    }

    /**
     * Commits the current match up to a tick.
     *
     * @param position the position after that tick's bundle
     * @param version that of the membership which the successor has
     */
    public void confirm(long tick, long position, long version, long nowNs) {
        boolean wasWaiting = isFull() || (held && !isCommitted());
        sessions.confirm(version);
        commit(tick, position, nowNs);
        if (wasWaiting && !isFull()) {
            slot.wake();
        }
    }

    /** Whether every tick that was closed is committed. */
    public boolean isCommitted() {
        return uncommittedTicks == 0;
    }

    /** Closes no ticks for now, and leaves the host's commands waiting, or lets both go on. */
    public void hold(boolean value) {
        held = value;
        shared.simulation().wake();
        slot.wake();
    }

    boolean isHeld() {
        return held;
    }

    /** The match has failed, so the ticks that wait are never committed. */
    void abandon() {
        uncommittedTicks = 0;
    }

    /** Closes the ticks that are due, and returns false if the simulation has left no space for one. */
    boolean closeTicks(long nowNs) {
        MatchCore match = match();
        match.hold(held || isFull(), nowNs);
        while (match.advance(nowNs) <= nowNs && match.log().hasSpace()) {
            match.closeTick();
            uncommittedTicks++;
            match.hold(isFull(), nowNs);
        }
        if (!deferred) {
            commit(match.tick(), match.log().appendPosition(), nowNs);
        }
        return match.nextCloseNs() > nowNs;
    }

    /** Closes ticks ahead of their time for the commands that are waiting, and returns whether there were any. */
    boolean flushCommands(long nowNs) {
        MatchCore match = match();
        long tick = match.tick();
        match.flushCommands(nowNs);
        if (deferred) {
            uncommittedTicks += (int) (match.tick() - tick);
        } else {
            match.log().commit(match.log().appendPosition());
        }
        return match.tick() != tick;
    }

    /** A second of ticks may wait for their commit. Then the match stands still. */
    private boolean isFull() {
        return deferred
                && uncommittedTicks > 0
                && (uncommittedTicks >= match().schedule().rate()
                        || !match().log().hasSpace());
    }

    private void commit(long tick, long position, long nowNs) {
        MatchCore match = match();
        int ticks = Math.max(0, uncommittedTicks - (int) (match.tick() - tick));
        if (ticks > 0) {
            uncommittedTicks -= ticks;
            match.log().commit(position);
        }
        if (isCommitted() || ticks > 0) {
            shared.status().publish(match, match.tick() - uncommittedTicks);
        }
        fanOut.send(tick, ticks, nowNs);
        if (ticks > 0 && (nowNs - wokenNs >= WAKE_GAP_NS || !match.isSteady() || held)) {
            wokenNs = nowNs;
            shared.simulation().wake();
        }
    }

    private MatchCore match() {
        return sessions.match();
    }
}
