package dev.tactus.internal.client.game;

import static dev.tactus.internal.wire.TickMath.SECOND_NS;

import dev.tactus.config.Playout;
import dev.tactus.internal.client.shared.Timeline;

/**
 * Decides when a tick that has arrived is stepped. Smooth playout steps at even intervals, a little behind the arrivals. A
 * late bundle lengthens that delay at once. Delay that was not needed for a whole second is removed gradually.
 */
final class PlayoutTimer {

    /** The most that smooth playout holds a tick back. */
    private static final long MAX_BUFFER_NS = 100_000_000;

    private static final long MARGIN_NS = 2_000_000;

    /** Playout speeds up by at most one part in this many. */
    private static final int SPEED_UP_DIVISOR = 25;

    private final boolean smooth;
    private long periodNs = SECOND_NS;
    private long dueNs;
    private long steppedNs;
    private long seenTick;
    private long windowEndNs;
    private long leastSlackNs = Long.MAX_VALUE;
    private long surplusNs;

    PlayoutTimer(Playout playout) {
        smooth = playout == Playout.SMOOTH;
    }

    /** Learns from the bundles that have arrived since the last poll. */
    void observe(Timeline timeline, int tickRate, long nowNs) {
        // After a change of tick rate, dueNs was still planned with the old period.
        dueNs += SECOND_NS / tickRate - periodNs;
        periodNs = SECOND_NS / tickRate;
        long received = timeline.receivedTick();
        long stepped = timeline.steppedTick();
        long firstNew = Math.max(seenTick, stepped) + 1;
        seenTick = received;
        if (!smooth || firstNew > received) {
            return;
        }
        long arrivedNs = Math.min(nowNs, timeline.receivedNs());
        long slackNs = dueNs + (firstNew - stepped - 1) * periodNs - arrivedNs;
        if (slackNs < 0) {
            dueNs += MARGIN_NS - slackNs;
            slackNs = MARGIN_NS;
            surplusNs = 0;
        }
        dueNs = Math.min(dueNs, arrivedNs + MAX_BUFFER_NS - (received - stepped - 1) * periodNs);
        leastSlackNs = Math.min(leastSlackNs, slackNs);
        if (nowNs >= windowEndNs) {
            surplusNs = Math.max(0, (leastSlackNs - MARGIN_NS) / 2);
            leastSlackNs = Long.MAX_VALUE;
            windowEndNs = nowNs + SECOND_NS;
        }
    }

    /** How long until the next tick may be stepped. */
    long waitNs(long nowNs) {
        return smooth ? Math.max(0, dueNs - nowNs) : 0;
    }

    void onStepped(long nowNs) {
        long gainNs = Math.min(surplusNs, periodNs / SPEED_UP_DIVISOR);
        surplusNs -= gainNs;
        steppedNs = smooth ? Math.min(dueNs, nowNs) : nowNs;
        dueNs = steppedNs + periodNs - gainNs;
    }

    /** When the latest tick could first have been stepped: on arrival, or with smooth playout at its even interval. */
    long readyNs(Timeline timeline) {
        return smooth ? steppedNs : timeline.receivedNs();
    }

    double fraction(long nowNs) {
        return Math.max(0, Math.min(1, (double) (nowNs - steppedNs) / periodNs));
    }
}
