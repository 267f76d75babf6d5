package dev.tactus.bench;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/**
 * The percentiles and count of a set of measured times, which are also its JSON fields. All are 0 for an empty set.
 * Immutable.
 */
public final class Distribution {
    /** The distribution without any samples. */
    public static final Distribution EMPTY = of(new Histogram(3), TimeUnit.MILLISECONDS);

    private final double p50;
    private final double p99;
    private final double p999;
    private final double max;
    private final long count;
    private final transient Histogram timesNs;
    private final transient TimeUnit unit;

    private Distribution(double p50, double p99, double p999, double max, Histogram timesNs, TimeUnit unit) {
        this.p50 = p50;
        this.p99 = p99;
        this.p999 = p999;
        this.max = max;
        this.count = timesNs.getTotalCount();
        this.timesNs = timesNs;
        this.unit = unit;
    }

    /** Summarises a histogram of nanoseconds in another unit. */
    public static Distribution of(Histogram timesNs, TimeUnit unit) {
        double unitNs = (double) unit.toNanos(1);
        return new Distribution(
                timesNs.getValueAtPercentile(50) / unitNs,
                timesNs.getValueAtPercentile(99) / unitNs,
                timesNs.getValueAtPercentile(99.9) / unitNs,
                timesNs.getMaxValue() / unitNs,
                timesNs.copy(),
                unit);
    }

    /** Each figure's median over the runs that measured anything. The count and the histogram are of all together. */
    public static Distribution median(List<Distribution> runs) {
        List<Distribution> measured = runs.stream().filter(run -> run.count > 0).toList();
        if (measured.isEmpty()) {
            return EMPTY;
        }
        Histogram all = new Histogram(3);
        measured.forEach(run -> all.add(run.timesNs));
        return new Distribution(
                RunMedians.of(measured, Distribution::p50),
                RunMedians.of(measured, Distribution::p99),
                RunMedians.of(measured, Distribution::p999),
                RunMedians.of(measured, Distribution::max),
                all,
                measured.get(0).unit);
    }

    /** The median. */
    public double p50() {
        return p50;
    }

    /** The 99th percentile. */
    public double p99() {
        return p99;
    }

    /** The 99.9th percentile. */
    public double p999() {
        return p999;
    }

    /** The longest time. */
    public double max() {
        return max;
    }

    /** How many times there were. */
    public long count() {
        return count;
    }

    /** The unit of the figures. */
    public TimeUnit unit() {
        return unit;
    }

    /** A copy of the histogram of all samples. */
    public Histogram histogramNs() {
        return timesNs.copy();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Distribution that && figures().equals(that.figures());
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(figures());
    }

    @Override
    public String toString() {
        return "p50, p99, p999, max, count: " + figures();
    }

    private List<Number> figures() {
        return List.of(p50, p99, p999, max, count);
    }
}
