package dev.tactus.internal.client.game;

import static dev.tactus.internal.wire.TickMath.SECOND_NS;

import dev.tactus.internal.client.shared.ConnectionState;
import dev.tactus.internal.client.shared.IncomingSnapshot;
import dev.tactus.internal.client.shared.Subscription;
import dev.tactus.internal.client.shared.Timeline;
import dev.tactus.match.Status.Phase;
import org.jspecify.annotations.Nullable;

/**
 * Ends a download, a catch-up or a repair in which nothing moves although the link works. Connecting and reconnecting
 * have timeouts of their own, and a match that is paused or waiting is in none of these phases.
 */
final class StallDetector {
    private static final int STALL_SECONDS = 60;

    /** The wait for a download to begin. It is long, since a client cannot see the server's queue of transfers move. */
    private static final int QUEUE_MINUTES = 30;

    /** The most that one gap between polls counts as stalled, since a game that does not poll cannot make progress. */
    private static final long MAX_GAP_NS = SECOND_NS;

    /** Longer than a tick at the lowest rate. A server that sends none for this long is not running the match. */
    private static final long NO_TICKS_NS = 5 * SECOND_NS;

    private final ConnectionState connection;
    private Phase phase = Phase.CONNECTING;
    private @Nullable IncomingSnapshot snapshot;
    private double progress;
    private long tick;
    private long checkedNs;
    private long stalledNs;

    StallDetector(ConnectionState connection) {
        this.connection = connection;
    }

    /**
     * Looks once in each poll, and returns why the client should give up, if it should.
     *
     * @param caughtUp whether the client has told the server so, and only waits to be let in
     */
    @Nullable
    String check(Phase current, boolean caughtUp, long nowNs) {
        long gapNs = Math.min(MAX_GAP_NS, nowNs - checkedNs);
        checkedNs = nowNs;
        Subscription latest = connection.subscription();
        Timeline timeline = latest == null ? null : latest.timeline();
        boolean awaitsJoin = current == Phase.CATCHING_UP && caughtUp;
        boolean isWatched = current == Phase.DOWNLOADING || current == Phase.REPAIRING || current == Phase.CATCHING_UP;
        boolean isHeld = awaitsJoin && timeline != null && nowNs - timeline.receivedNs() > NO_TICKS_NS;
        long steppedTick = timeline == null || awaitsJoin ? 0 : timeline.steppedTick();
        boolean moved = note(current, arriving(current, timeline), steppedTick);
        stalledNs = moved || !isWatched || isHeld ? 0 : stalledNs + gapNs;

        if (snapshot == null && current != Phase.CATCHING_UP) {
            return stalledNs < QUEUE_MINUTES * 60 * SECOND_NS
                    ? null
                    : "The server has not begun to send the world in " + QUEUE_MINUTES + " minutes.";
        }
        return stalledNs < STALL_SECONDS * SECOND_NS ? null : what() + " has stood still for " + STALL_SECONDS + " s.";
    }

    private String what() {
        if (snapshot == null) {
            return "Catching up with the match";
        }
        return snapshot.isDownloaded() ? "Unpacking the world" : "Downloading the world";
    }

    /** Returns whether anything differs from the last look. */
    private boolean note(Phase current, @Nullable IncomingSnapshot arriving, long steppedTick) {
        double share = arriving == null ? 0 : arriving.progress();
        boolean moved = current != phase || arriving != snapshot || share != progress || steppedTick != tick;
        phase = current;
        snapshot = arriving;
        progress = share;
        tick = steppedTick;
        return moved;
    }

    private static @Nullable IncomingSnapshot arriving(Phase current, @Nullable Timeline timeline) {
        if (timeline == null || current == Phase.CATCHING_UP) {
            return null;
        }
        IncomingSnapshot next = current == Phase.REPAIRING ? timeline.repair() : timeline.snapshot();
        return next != null && next.isPending() ? next : null;
    }
}
