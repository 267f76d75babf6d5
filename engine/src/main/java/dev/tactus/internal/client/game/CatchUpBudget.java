package dev.tactus.internal.client.game;

import dev.tactus.internal.client.shared.Timeline;
import dev.tactus.internal.wire.TickMath;

/**
 * Limits how long one poll spends catching up. A poll may take as long as the game takes between polls, and up to 16 times
 * that while a backlog does not shrink. A machine that gains nothing even then cannot keep up.
 */
final class CatchUpBudget {
    private static final long MIN_SHARE_NS = 8_000_000;

    /** The share after one long gap, such as a level load, in a game that otherwise polls often. */
    private static final long AFTER_GAP_SHARE_NS = 50_000_000;

    private static final int MAX_BOOST = 16;

    /** The backlog is reviewed this often. The share doubles unless the backlog has shrunk by a tenth of the time since. */
    private static final long REVIEW_NS = 250_000_000;

    /** A game that polls less often than this is held up by something else, and is not judged. */
    private static final long STALL_NS = 1_000_000_000;

    /** The client gives up if a backlog of this much match time does not shrink within {@link #TRIAL_NS}. */
    private static final long BACKLOG_NS = 1_000_000_000;

    private static final long TRIAL_NS = 5_000_000_000L;
    private static final long NONE = Long.MAX_VALUE;

    private long returnedNs;
    private long lastOutsideNs;
    private long shareEndNs;
    private int boost = 1;
    private long reviewStartNs = NONE;
    private long reviewTicksBehind;
    private long trialEndNs = NONE;
    private long trialTicksBehind;

    /** When a poll that starts now has to return. */
    long deadlineNs(long nowNs) {
        long outsideNs = nowNs - returnedNs;
        if (outsideNs > STALL_NS) {
            trialEndNs = NONE;
        }
        long shareNs = Math.max(MIN_SHARE_NS, Math.min(outsideNs, Math.max(AFTER_GAP_SHARE_NS, lastOutsideNs)));
        lastOutsideNs = outsideNs;
        shareEndNs = nowNs + shareNs;
        return nowNs + boost * shareNs;
    }

    /** Ends a poll, whatever it did. */
    void onReturn(long nowNs) {
        returnedNs = nowNs;
    }

    /** Looks at what a poll has left, and returns whether this machine cannot keep up. */
    boolean isExhausted(Timeline timeline, int tickRate, long nowNs) {
        long waiting = timeline.waitingTicks();
        if (nowNs < shareEndNs) {
            boost = 1;
        }
        if (waiting < 2 || nowNs < shareEndNs) {
            reviewStartNs = NONE;
        } else {
            review(timeline.ticksBehind(), tickRate, nowNs);
        }
        if (boost < MAX_BOOST || waiting < 2 || TickMath.spanNs(waiting, tickRate) < BACKLOG_NS) {
            trialEndNs = NONE;
            return false;
        }
        if (trialEndNs != NONE && nowNs < trialEndNs) {
            return false;
        }
        boolean lost = trialEndNs != NONE && timeline.ticksBehind() >= trialTicksBehind;
        trialEndNs = nowNs + TRIAL_NS;
        trialTicksBehind = timeline.ticksBehind();
        return lost;
    }

    private void review(long ticksBehind, int tickRate, long nowNs) {
        if (reviewStartNs != NONE) {
            long elapsedNs = nowNs - reviewStartNs;
            if (elapsedNs < REVIEW_NS) {
                return;
            }
            if (TickMath.spanNs(Math.max(0, reviewTicksBehind - ticksBehind), tickRate) < elapsedNs / 10) {
                boost = Math.min(MAX_BOOST, 2 * boost);
            }
        }
        reviewStartNs = nowNs;
        reviewTicksBehind = ticksBehind;
    }
}
