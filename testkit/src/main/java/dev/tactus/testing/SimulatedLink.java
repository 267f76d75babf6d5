package dev.tactus.testing;

import dev.tactus.internal.simnet.Conditions;
import java.time.Duration;

/**
 * How the link between a client and the server of a {@link SimulatedMatch} treats datagrams, in each direction.
 * Immutable: each {@code with} method returns a changed copy, and throws {@link IllegalArgumentException} for a share
 * outside 0 to 1 or a time outside 0 to 1 hour.
 */
public final class SimulatedLink {
    /** Delivers everything at once. */
    public static final SimulatedLink PERFECT = new SimulatedLink(Conditions.PERFECT);

    /** Delivers nothing. */
    public static final SimulatedLink CUT = new SimulatedLink(Conditions.PERFECT.withCut(true));

    final Conditions conditions;

    private SimulatedLink(Conditions conditions) {
        this.conditions = conditions;
    }

    /** A clean link that takes half of this time each way. */
    public static SimulatedLink roundTrip(Duration roundTrip) {
        return new SimulatedLink(Conditions.roundTrip(roundTrip));
    }

    /** Loses this share of the datagrams. */
    public SimulatedLink withLoss(double share) {
        return new SimulatedLink(conditions.withLoss(share));
    }

    /** Delays each datagram by up to this much more, and keeps their order. */
    public SimulatedLink withJitter(Duration jitter) {
        return new SimulatedLink(conditions.withJitter(jitter));
    }

    /** Loses every datagram during bursts of random length, with random gaps between them. */
    public SimulatedLink withBursts(Duration meanGap, Duration meanLength) {
        return new SimulatedLink(conditions.withBursts(meanGap, meanLength));
    }

    /** Lets later datagrams overtake this share of them, which come up to {@code extraDelay} late. */
    public SimulatedLink withReordering(double share, Duration extraDelay) {
        return new SimulatedLink(conditions.withReordering(share, extraDelay));
    }

    /** Delivers this share of the datagrams twice. */
    public SimulatedLink withDuplication(double share) {
        return new SimulatedLink(conditions.withDuplication(share));
    }

    /** Limits the bandwidth; 0 means no limit. A datagram that would wait longer than {@code queue} is lost. */
    public SimulatedLink withBandwidth(long bitsPerSecond, Duration queue) {
        return new SimulatedLink(conditions.withRate(bitsPerSecond, queue));
    }
}
