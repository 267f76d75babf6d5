package dev.tactus.internal.client;

import dev.tactus.internal.wire.Cadence;

/** Gives catching up its share of each poll, and notices when that is never going to be enough. */
final class Stamina {
    private static final long MIN_SHARE_NS = 8_000_000;
    private static final long MAX_SHARE_NS = 50_000_000;

    /** A game that polls less often than this is held up by something else, and is not judged. */
    private static final long STALL_NS = 1_000_000_000;

    /** A backlog of this much match time that has not shrunk in the trial's time is hopeless. */
    private static final long BACKLOG_NS = 1_000_000_000;

    private static final long TRIAL_NS = 5_000_000_000L;

    private long returnedNs;
    private long trialEndNs = Long.MAX_VALUE;
    private long trialTicksBehind;

    /** When a poll that starts now has to return: it may take as long as the game took since the last one. */
    long deadlineNs(long nowNs) {
        long outsideNs = nowNs - returnedNs;
        if (outsideNs > STALL_NS) {
            trialEndNs = Long.MAX_VALUE;
        }
        return nowNs + Math.max(MIN_SHARE_NS, Math.min(MAX_SHARE_NS, outsideNs));
    }

    /** Ends a poll, and returns whether this machine cannot keep up. */
    boolean isExhausted(Timeline timeline, int tickRate, long nowNs) {
        returnedNs = nowNs;
        long waiting = timeline.waitingTicks();
        if (waiting < 2 || Cadence.spanNs(waiting, tickRate) < BACKLOG_NS) {
            trialEndNs = Long.MAX_VALUE;
            return false;
        }
        if (trialEndNs != Long.MAX_VALUE && nowNs < trialEndNs) {
            return false;
        }
        boolean lost = trialEndNs != Long.MAX_VALUE && timeline.ticksBehind() >= trialTicksBehind;
        trialEndNs = nowNs + TRIAL_NS;
        trialTicksBehind = timeline.ticksBehind();
        return lost;
    }
}
