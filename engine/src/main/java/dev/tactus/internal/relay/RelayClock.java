package dev.tactus.internal.relay;

import java.util.concurrent.TimeUnit;

/**
 * The relay's time as a host knows it, in seconds since 1970. Any reading may be forged, so there are two estimates: one
 * that cannot be set back, and one that cannot be set ahead once the relay has been heard.
 */
final class RelayClock {
    /** The last second that a message can hold. */
    private static final long MAX_S = 0xFFFF_FFFFL;

    private boolean isSet;
    private long firstS;
    private long firstNs;
    private long latestS;

    /** A clock that knows this much before its first reading. */
    RelayClock(long latestS) {
        this.latestS = latestS;
    }

    void onReading(long timeS, long nowNs) {
        if (!isSet) {
            isSet = true;
            firstS = timeS;
            firstNs = nowNs;
        }
        latestS = Math.max(latestS, timeS);
    }

    /** The first reading. */
    long firstS() {
        return firstS;
    }

    /** The first reading and the time since then, which leaves out any that the machine has slept. */
    long countedS(long nowNs) {
        return Math.min(MAX_S, firstS + TimeUnit.NANOSECONDS.toSeconds(nowNs - firstNs));
    }

    /** So many seconds after the highest reading. */
    long latestPlus(long seconds) {
        return Math.min(MAX_S, latestS + seconds);
    }
}
