package dev.tactus.internal.client;

import static dev.tactus.internal.wire.TickMath.SECOND_NS;

import dev.tactus.match.Status.Phase;
import org.jspecify.annotations.Nullable;

/**
 * Ends a download, a catch-up or a repair in which nothing moves although the link works. Connecting and reconnecting
 * have timeouts of their own, and a match that is paused or waiting is in none of these phases. It belongs to the game's
 * thread.
 */
final class StallDetector {
    private static final int STALL_SECONDS = 60;

    /** A server does not say how its queue for transfers moves, and itself refuses a client that it cannot serve. */
    private static final int QUEUE_MINUTES = 30;

    /** A game that does not poll cannot move, so no more of a gap between polls counts. */
    private static final long MAX_GAP_NS = SECOND_NS;

    /** Longer than a tick at the lowest rate. A server that sends none for this long is not running the match. */
    private static final long NO_TICKS_NS = 5 * SECOND_NS;

    private final Bulletin bulletin;
    private Phase phase = Phase.CONNECTING;
    private @Nullable Incoming snapshot;
    private double progress;
    private long tick;
    private long lookedNs;
    private long stillNs;

    StallDetector(Bulletin bulletin) {
        this.bulletin = bulletin;
    }

    /**
     * Looks once in each poll, and returns why the client should give up, if it should.
     *
     * @param caughtUp whether the client has told the server so, and only waits to be let in
     */
    @Nullable
    String check(Phase current, boolean caughtUp, long nowNs) {
        long gapNs = Math.min(MAX_GAP_NS, nowNs - lookedNs);
        lookedNs = nowNs;
        Subscription latest = bulletin.subscription;
        Timeline timeline = latest == null ? null : latest.timeline();
        boolean awaitsJoin = current == Phase.CATCHING_UP && caughtUp;
        boolean isWatched = current == Phase.DOWNLOADING || current == Phase.REPAIRING || current == Phase.CATCHING_UP;
        boolean isHeld = awaitsJoin && timeline != null && nowNs - timeline.receivedNs > NO_TICKS_NS;
        long steppedTick = timeline == null || awaitsJoin ? 0 : timeline.steppedTick;
        boolean moved = note(current, arriving(current, timeline), steppedTick);
        stillNs = moved || !isWatched || isHeld ? 0 : stillNs + gapNs;

        if (snapshot == null && current != Phase.CATCHING_UP) {
            return stillNs < QUEUE_MINUTES * 60 * SECOND_NS
                    ? null
                    : "The server has not begun to send the world in " + QUEUE_MINUTES + " minutes.";
        }
        return stillNs < STALL_SECONDS * SECOND_NS ? null : what() + " has stood still for " + STALL_SECONDS + " s.";
    }

    private String what() {
        if (snapshot == null) {
            return "Catching up with the match";
        }
        return snapshot.downloaded ? "Unpacking the world" : "Downloading the world";
    }

    /** Returns whether anything differs from the last look. */
    private boolean note(Phase current, @Nullable Incoming arriving, long steppedTick) {
        double share = arriving == null ? 0 : arriving.progress;
        boolean moved = current != phase || arriving != snapshot || share != progress || steppedTick != tick;
        phase = current;
        snapshot = arriving;
        progress = share;
        tick = steppedTick;
        return moved;
    }

    private static @Nullable Incoming arriving(Phase current, @Nullable Timeline timeline) {
        if (timeline == null || current == Phase.CATCHING_UP) {
            return null;
        }
        Incoming incoming = current == Phase.REPAIRING ? timeline.repair : timeline.snapshot;
        return incoming != null && (incoming.underWay || incoming.state != null) ? incoming : null;
    }
}
