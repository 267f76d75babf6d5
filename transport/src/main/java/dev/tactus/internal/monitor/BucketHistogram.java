package dev.tactus.internal.monitor;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/** A coarse histogram of times that any thread may read while one records, without lock or allocation. */
public final class BucketHistogram {
    private static final long[] BOUNDS_US = {
        50, 100, 250, 500, 1000, 2000, 5000, 10_000, 25_000, 50_000, 100_000, 250_000, 1_000_000
    };

    private final AtomicLongArray counts = new AtomicLongArray(BOUNDS_US.length + 1);
    private final AtomicLong sumNs = new AtomicLong();

    /** For one thread only. */
    public void record(long timeNs) {
        int bucket = 0;
        while (bucket < BOUNDS_US.length && timeNs > BOUNDS_US[bucket] * 1000) {
            bucket++;
        }
        counts.lazySet(bucket, counts.get(bucket) + 1);
        sumNs.lazySet(sumNs.get() + timeNs);
    }

    /** The upper bound of each bucket. The last is infinite. */
    public double[] boundsSeconds() {
        double[] bounds = Arrays.copyOf(
                Arrays.stream(BOUNDS_US).mapToDouble(us -> us / 1e6).toArray(), counts.length());
        bounds[BOUNDS_US.length] = Double.POSITIVE_INFINITY;
        return bounds;
    }

    /** The times in each bucket, without those below it. */
    public long[] counts() {
        return IntStream.range(0, counts.length()).mapToLong(counts::get).toArray();
    }

    /** All times together. */
    public double sumSeconds() {
        return sumNs.get() / 1e9;
    }
}
