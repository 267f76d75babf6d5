package dev.tactus.internal.client;

/**
 * The offset to the server's clock, from the round trip that looks most trustworthy. A sample is off by at most half its
 * round trip, and by whatever the two clocks have drifted since, so a quick old one gives way to a slower new one in time.
 * No method can see an asymmetry of the path: it leaves a constant error of half the difference.
 */
final class ClockSync {
    /** The clocks may differ in speed by one part in this many. */
    private static final long DRIFT_DIVISOR = 500;

    private int timeBase = -1;
    private long offsetNs;
    private long errorNs;
    private long sampledNs;

    /** Takes the time at which the server sent the packet that has just come, and returns the offset. */
    long onSample(long serverNs, int base, long roundTripNs, long nowNs) {
        long sampleErrorNs = roundTripNs / 2;
        if (base != timeBase || sampleErrorNs <= errorNs + (nowNs - sampledNs) / DRIFT_DIVISOR) {
            timeBase = base;
            offsetNs = serverNs + sampleErrorNs - nowNs;
            errorNs = sampleErrorNs;
            sampledNs = nowNs;
        }
        return offsetNs;
    }
}
