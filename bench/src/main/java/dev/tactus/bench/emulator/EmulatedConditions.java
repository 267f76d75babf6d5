package dev.tactus.bench.emulator;

import dev.tactus.bench.harness.OptionRanges;
import java.time.Duration;

/**
 * The delay, faults and rate limit of an emulated link. All but the round trip apply to each direction.
 *
 * @param rtt the round trip without jitter, half of it each way
 * @param jitter each datagram takes up to this much longer, but overtakes none
 * @param lossPercent datagrams lost, each independently
 * @param reorderPercent datagrams held back for up to 25 ms while later ones pass
 * @param duplicatePercent datagrams that arrive twice
 * @param bitsPerSecond the speed of each client host's line, which queues 100 ms; 0 for no limit
 * @param bursts further loss, in stretches of time
 */
public record EmulatedConditions(
        Duration rtt,
        Duration jitter,
        double lossPercent,
        double reorderPercent,
        double duplicatePercent,
        long bitsPerSecond,
        LossBursts bursts) {
    /** No delay, faults or rate limit. */
    public static final EmulatedConditions DIRECT = of(0, 0, 0);

    private static final Duration REORDER_DELAY = Duration.ofMillis(25);
    private static final Duration QUEUE = Duration.ofMillis(100);

    /** Refuses values out of range. */
    public EmulatedConditions {
        OptionRanges.time("The round trip", rtt, 0);
        OptionRanges.time("The jitter", jitter, 0);
        OptionRanges.percent("The loss", lossPercent);
        OptionRanges.percent("The reordering", reorderPercent);
        OptionRanges.percent("The duplication", duplicatePercent);
        OptionRanges.check("The rate in bits a second", bitsPerSecond, 0, 100_000_000_000L);
    }

    /** A link without bursts of loss. */
    public EmulatedConditions(
            Duration rtt,
            Duration jitter,
            double lossPercent,
            double reorderPercent,
            double duplicatePercent,
            long bitsPerSecond) {
        this(rtt, jitter, lossPercent, reorderPercent, duplicatePercent, bitsPerSecond, LossBursts.NONE);
    }

    /** The same link with these bursts of loss. */
    public EmulatedConditions with(LossBursts value) {
        return new EmulatedConditions(rtt, jitter, lossPercent, reorderPercent, duplicatePercent, bitsPerSecond, value);
    }

    /** A link with delay, loss and a rate, and no other fault. */
    public static EmulatedConditions of(int rttMs, double lossPercent, long bitsPerSecond) {
        return new EmulatedConditions(Duration.ofMillis(rttMs), Duration.ZERO, lossPercent, 0, 0, bitsPerSecond);
    }

    /** Whether the link changes nothing, and so needs no {@link LinkEmulator}. */
    public boolean isDirect() {
        return equals(DIRECT);
    }

    /** The rate limit, which all sockets of one client address share. */
    dev.tactus.internal.simnet.Conditions rateLimit() {
        return dev.tactus.internal.simnet.Conditions.PERFECT.withRate(bitsPerSecond, QUEUE);
    }

    /** The delay and faults, which apply to each socket separately. */
    dev.tactus.internal.simnet.Conditions socketFaults() {
        return bursts.addTo(dev.tactus.internal.simnet.Conditions.roundTrip(rtt))
                .withJitter(jitter)
                .withLoss(lossPercent / 100)
                .withReordering(reorderPercent / 100, REORDER_DELAY)
                .withDuplication(duplicatePercent / 100);
    }
}
