package dev.tactus.internal.link;

/**
 * What acknowledgements say about the way to the peer and back.
 *
 * <p>A link is <em>clean</em> if it has lost none of its last thousand packets or so, and <em>lossy</em> if it has
 * lately lost more than 0.5%. It is <em>congested</em> when even its quickest round trip in 50 ms exceeds the best of
 * the last 10 to 20 s by 30 ms plus twice the jitter. Second copies and most repetition stay off for a second after the
 * queue has gone, and for up to 30 s if it keeps coming back.
 */
public final class PathEstimate {
    private static final long UNKNOWN = Long.MAX_VALUE;
    private static final long FIRST_GUESS_NS = 250_000_000;
    private static final long BASE_WINDOW_NS = 10_000_000_000L;
    private static final long ROUND_NS = 50_000_000;
    private static final long CONGESTION_NS = 30_000_000;
    private static final long MIN_CAUTION_NS = 1_000_000_000;
    private static final long MAX_CAUTION_NS = 30_000_000_000L;
    private static final long RECURRENCE_NS = 3_000_000_000L;

    /** One lost packet weighs less than {@link #LOSSY}, so a link counts as lossy from the second in a few seconds. */
    static final double LOSS_WEIGHT = 1.0 / 256;

    private static final double LOSSY = 0.005;

    private long smoothedNs = UNKNOWN;
    private long deviationNs;
    private long previousNs;
    private long jitterNs;
    private long baseNs = UNKNOWN;
    private long previousBaseNs = UNKNOWN;
    private long baseSinceNs;
    private long roundMinNs = UNKNOWN;
    private long roundSinceNs;
    private long queueNs;
    private long cautionNs;
    private long cautiousUntilNs;
    private double loss;

    /** The smoothed round trip. */
    public long roundTripNs() {
        return smoothedNs == UNKNOWN ? FIRST_GUESS_NS : smoothedNs;
    }

    /** The mean difference between one round trip and the next. */
    public long jitterNs() {
        return jitterNs;
    }

    /** The share of recent packets that did not reach the peer. */
    public double loss() {
        return loss;
    }

    /** How long an acknowledgement may take, apart from the time that the peer holds it. */
    long timeoutNs() {
        return roundTripNs() + 4 * deviationNs;
    }

    /** How much longer than the best of the last 10 to 20 seconds even the best recent round trip took. */
    long queueNs() {
        return queueNs;
    }

    boolean isCongested() {
        return queueNs > CONGESTION_NS + 2 * jitterNs;
    }

    /** Whether the link is congested, or was so recently that repeating freely would fill its queue again. */
    boolean wasRecentlyCongested(long nowNs) {
        return isCongested() || nowNs < cautiousUntilNs;
    }

    /** Whether a share of lost packets is so low that the last loss lies about a thousand packets back. */
    static boolean isClean(double lossShare) {
        return lossShare < LOSS_WEIGHT / 50;
    }

    boolean isLossy() {
        return loss > LOSSY;
    }

    void onOutcome(boolean lost) {
        loss += ((lost ? 1 : 0) - loss) * LOSS_WEIGHT;
    }

    void onRoundTrip(long sampleNs, long nowNs) {
        if (smoothedNs == UNKNOWN) {
            smoothedNs = sampleNs;
            previousNs = sampleNs;
            deviationNs = sampleNs / 4;
        }
        deviationNs += (Math.abs(sampleNs - smoothedNs) - deviationNs) / 4;
        smoothedNs += (sampleNs - smoothedNs) / 8;
        jitterNs += (Math.abs(sampleNs - previousNs) - jitterNs) / 16;
        previousNs = sampleNs;

        if (nowNs - baseSinceNs >= BASE_WINDOW_NS) {
            previousBaseNs = baseNs;
            baseNs = UNKNOWN;
            baseSinceNs = nowNs;
        }
        baseNs = Math.min(baseNs, sampleNs);
        long excessNs = sampleNs - Math.min(baseNs, previousBaseNs);

        // One quick sample proves that the queue has gone; only a whole round of slow ones proves that there is one.
        queueNs = Math.min(queueNs, excessNs);
        if (roundMinNs == UNKNOWN) {
            roundSinceNs = nowNs;
        }
        roundMinNs = Math.min(roundMinNs, excessNs);
        if (nowNs - roundSinceNs >= ROUND_NS) {
            queueNs = roundMinNs;
            roundMinNs = UNKNOWN;
        }
        if (isCongested()) {
            onCongested(nowNs);
        }
    }

    /** Limits repetition for a while. That time grows fourfold if congestion returns soon after the last limit ended. */
    private void onCongested(long nowNs) {
        if (nowNs >= cautiousUntilNs) {
            boolean again = cautionNs > 0 && nowNs - cautiousUntilNs < RECURRENCE_NS;
            cautionNs = again ? Math.min(MAX_CAUTION_NS, 4 * cautionNs) : MIN_CAUTION_NS;
        }
        cautiousUntilNs = nowNs + cautionNs;
    }
}
