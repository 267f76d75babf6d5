package dev.tactus.bench.micro;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A fixed workload that measures the machine's speed. Changing it invalidates every baseline. */
@State(Scope.Thread)
public class CalibrationBenchmark {
    private final long[] table = new long[512];
    private long state = 1;

    /** Dependent arithmetic, loads and stores within the first-level cache, like the hot path. */
    @Benchmark
    public long calibration() {
        long x = state;
        for (int i = 0; i < table.length; i++) {
            x ^= x << 13;
            x ^= x >>> 7;
            x ^= x << 17;
            table[i] += table[(int) x & (table.length - 1)] + x;
        }
        state = x;
        return table[0];
    }
}
