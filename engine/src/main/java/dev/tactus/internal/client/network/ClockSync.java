package dev.tactus.internal.client.network;

/**
 * The offset to the server's clock. A packet cannot arrive before it was sent, so each way of a round trip bounds the
 * offset from one side. The tightest bounds are kept, each from whichever packet met the least queueing, and loosen with
 * age as the clocks may drift. The estimate is their middle. No method can see an asymmetry of the path: it leaves a
 * constant error of half the difference.
 */
final class ClockSync {
    /** The clocks may differ in speed by one part in this many. */
    private static final long DRIFT_DIVISOR = 800;

    private int timeBase = -1;
    private long lowNs;
    private long highNs;
    private long sampledNs;

    /** Takes the time at which the server sent the packet that has just come, and returns the offset. */
    long onSample(long serverNs, int base, long roundTripNs, long nowNs) {
        long sampleLowNs = serverNs - nowNs;
        long sampleHighNs = sampleLowNs + roundTripNs;
        long driftNs = (nowNs - sampledNs) / DRIFT_DIVISOR;
        sampledNs = nowNs;
        lowNs = Math.max(lowNs - driftNs, sampleLowNs);
        highNs = Math.min(highNs + driftNs, sampleHighNs);
        // Bounds that cross mean that a clock has jumped, as over a suspend.
        if (base != timeBase || lowNs > highNs) {
            timeBase = base;
            lowNs = sampleLowNs;
            highNs = sampleHighNs;
        }
        return lowNs + (highNs - lowNs) / 2;
    }
}
