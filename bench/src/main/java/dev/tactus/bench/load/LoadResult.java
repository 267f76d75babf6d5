package dev.tactus.bench.load;

import dev.tactus.bench.harness.RowProblems;
import org.HdrHistogram.Histogram;

/**
 * What a {@link LoadGenerator} measured.
 *
 * @param latencyNs from when an input was due to when its own client stepped it
 * @param sendLagNs from when an input was due to when the generator sent it
 * @param up what its clients sent each second
 * @param downBytes what they received each second
 * @param joins clients that went live
 * @param problem what makes the figures invalid, at any time since the start, or empty
 */
public record LoadResult(
        Histogram latencyNs, Histogram sendLagNs, Flow up, double downBytes, long joins, String problem) {
    /** Datagrams and their bytes in each second, without the headers of Aeron, UDP and IP. */
    public record Flow(double datagrams, double bytes) {}

    /** An empty result. */
    public static LoadResult none() {
        return new LoadResult(new Histogram(3), new Histogram(3), new Flow(0, 0), 0, 0, "");
    }

    /** Combines the results of two generators that ran at the same time. */
    public LoadResult plus(LoadResult other) {
        return new LoadResult(
                sum(latencyNs, other.latencyNs),
                sum(sendLagNs, other.sendLagNs),
                new Flow(up.datagrams + other.up.datagrams, up.bytes + other.up.bytes),
                downBytes + other.downBytes,
                joins + other.joins,
                RowProblems.all(problem, other.problem));
    }

    private static Histogram sum(Histogram one, Histogram other) {
        Histogram sum = new Histogram(3);
        sum.add(one);
        sum.add(other);
        return sum;
    }
}
