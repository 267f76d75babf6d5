package dev.tactus.bench.emulator;

import dev.tactus.bench.harness.OptionRanges;
import dev.tactus.internal.simnet.Conditions;
import java.time.Duration;

/**
 * Stretches of time in which one direction of a link loses everything. Their lengths, and the gaps between them, are
 * random.
 *
 * @param percent the share of the time that they take
 * @param meanLength how long one lasts on average
 */
public record LossBursts(double percent, Duration meanLength) {
    /** A link without bursts. */
    public static final LossBursts NONE = new LossBursts(0, Duration.ZERO);

    /** The length of a burst unless another is asked for. */
    public static final Duration USUAL_LENGTH = Duration.ofMillis(40);

    private static final Duration LONGEST_GAP = Duration.ofHours(1);

    /** Refuses values out of range, and bursts that would be over an hour apart. */
    public LossBursts {
        OptionRanges.percent("The loss in bursts", percent);
        if (percent > 0) {
            OptionRanges.check("The length of a burst in ms", meanLength.toMillis(), 1, 10_000);
            if (meanGapNs(percent, meanLength) > LONGEST_GAP.toNanos()) {
                throw new IllegalArgumentException(
                        "Such bursts would be over an hour apart. Raise --burst-loss or lower --burst-length.");
            }
        }
    }

    /** The same link with these bursts. */
    Conditions addTo(Conditions link) {
        return percent == 0 ? link : link.withBursts(Duration.ofNanos(meanGapNs(percent, meanLength)), meanLength);
    }

    private static long meanGapNs(double percent, Duration meanLength) {
        return (long) ((double) meanLength.toNanos() * (100 - percent) / percent);
    }
}
