package dev.tactus.bench;

import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** The percentiles and the number of some times. All are 0 if there were none. */
public record Distribution(double p50, double p99, double p999, double max, long count) {
    /** Of no times. */
    public static final Distribution EMPTY = new Distribution(0, 0, 0, 0, 0);

    /** Summarises a histogram of nanoseconds in another unit. */
    public static Distribution of(Histogram timesNs, TimeUnit unit) {
        if (timesNs.getTotalCount() == 0) {
            return EMPTY;
        }
        double unitNs = (double) unit.toNanos(1);
        return new Distribution(
                timesNs.getValueAtPercentile(50) / unitNs,
                timesNs.getValueAtPercentile(99) / unitNs,
                timesNs.getValueAtPercentile(99.9) / unitNs,
                timesNs.getMaxValue() / unitNs,
                timesNs.getTotalCount());
    }
}
