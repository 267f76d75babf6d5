package dev.tactus.internal.simnet;

import java.time.Duration;

/**
 * How one direction of a link treats datagrams. Immutable: each {@code with} method returns a changed copy, and throws
 * {@link IllegalArgumentException} for a share outside 0 to 1 or a time outside 0 to 1 hour.
 */
public final class Conditions {
    /** Delivers everything at once, in order. */
    public static final Conditions PERFECT = new Conditions();

    private static final Duration LONGEST = Duration.ofHours(1);

    // Not final, but only a with method writes them, on a new copy before it returns that copy.
    long delayNs;
    long jitterNs;
    double loss;
    long burstGapNs;
    long burstLengthNs;
    double reordering;
    long reorderDelayNs;
    double duplication;
    long bitsPerSecond;
    long queueNs;
    boolean cut;

    private Conditions() {}

    /** One direction of a lossless link with this round-trip time. */
    public static Conditions roundTrip(Duration roundTrip) {
        return PERFECT.withDelay(roundTrip.dividedBy(2));
    }

    /** Every datagram takes this long, one way. */
    public Conditions withDelay(Duration delay) {
        Conditions changed = copy();
        changed.delayNs = nanos("The delay", delay);
        return changed;
    }

    /** Each datagram takes up to this much longer, evenly spread, but never overtakes another. */
    public Conditions withJitter(Duration jitter) {
        Conditions changed = copy();
        changed.jitterNs = nanos("The jitter", jitter);
        return changed;
    }

    /** This share of the datagrams is lost, each independently. */
    public Conditions withLoss(double share) {
        Conditions changed = copy();
        changed.loss = share("The loss", share);
        return changed;
    }

    /** Everything is lost during bursts of a random length, with random gaps between them. A length of 0 means none. */
    public Conditions withBursts(Duration meanGap, Duration meanLength) {
        Conditions changed = copy();
        changed.burstGapNs = nanos("The gap between bursts", meanGap);
        changed.burstLengthNs = nanos("The length of a burst", meanLength);
        return changed;
    }

    /** This share of the datagrams is held for up to {@code extraDelay}, while later ones pass. */
    public Conditions withReordering(double share, Duration extraDelay) {
        Conditions changed = copy();
        changed.reordering = share("The reordering", share);
        changed.reorderDelayNs = nanos("The delay of a reordered datagram", extraDelay);
        return changed;
    }

    /** This share of the datagrams arrives twice. */
    public Conditions withDuplication(double share) {
        Conditions changed = copy();
        changed.duplication = share("The duplication", share);
        return changed;
    }

    /** Limits the bandwidth; 0 means no limit. A datagram that would wait longer than {@code queue} is lost. */
    public Conditions withRate(long bitsPerSecond, Duration queue) {
        if (bitsPerSecond < 0) {
            throw new IllegalArgumentException("The rate cannot be negative: " + bitsPerSecond);
        }
        Conditions changed = copy();
        changed.bitsPerSecond = bitsPerSecond;
        changed.queueNs = nanos("The queue", queue);
        return changed;
    }

    /** Whether everything is lost. What is already under way still arrives. */
    public Conditions withCut(boolean isCut) {
        Conditions changed = copy();
        changed.cut = isCut;
        return changed;
    }

    private Conditions copy() {
        Conditions copy = new Conditions();
        copy.delayNs = delayNs;
        copy.jitterNs = jitterNs;
        copy.loss = loss;
        copy.burstGapNs = burstGapNs;
        copy.burstLengthNs = burstLengthNs;
        copy.reordering = reordering;
        copy.reorderDelayNs = reorderDelayNs;
        copy.duplication = duplication;
        copy.bitsPerSecond = bitsPerSecond;
        copy.queueNs = queueNs;
        copy.cut = cut;
        return copy;
    }

    private static long nanos(String what, Duration time) {
        if (time.isNegative() || time.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(what + " must be from 0 to 1 hour, not " + time);
        }
        return time.toNanos();
    }

    private static double share(String what, double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new IllegalArgumentException(what + " must be a share from 0 to 1, not " + share);
        }
        return share;
    }
}
