package dev.tactus.bench.harness;

import org.HdrHistogram.Histogram;
import org.agrona.collections.LongArrayList;

/** Latencies with the times at which their inputs were due, so that a window can be chosen afterwards. Thread-safe. */
public final class LatencySamples {
    private final LongArrayList dueNs = new LongArrayList();
    private final LongArrayList latencyNs = new LongArrayList();

    /** Records one input's latency. */
    public synchronized void add(long inputDueNs, long inputLatencyNs) {
        dueNs.addLong(inputDueNs);
        latencyNs.addLong(inputLatencyNs);
    }

    /** The latencies of the inputs that were due in a window, however long after it they were stepped. */
    public synchronized Histogram dueIn(TimeWindow window) {
        Histogram histogram = new Histogram(3);
        for (int i = 0; i < dueNs.size(); i++) {
            if (window.contains(dueNs.getLong(i))) {
                histogram.recordValue(latencyNs.getLong(i));
            }
        }
        return histogram;
    }
}
