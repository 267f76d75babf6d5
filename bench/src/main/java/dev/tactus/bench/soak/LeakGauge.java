package dev.tactus.bench.soak;

import dev.tactus.bench.RunMedians;
import dev.tactus.bench.process.JvmFootprint;
import dev.tactus.bench.soak.SoakBench.Row;
import dev.tactus.bench.soak.SoakBench.Sample;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * A resource of the server that must not grow, and the check for that. The first quarter of a run is ignored, while the
 * JIT compiles and bounded buffers fill. The median of the last quarter may exceed that of the second by a fixed
 * allowance, so a longer run finds a slower leak.
 *
 * @param allowed growth that still counts as flat
 */
public record LeakGauge(String name, boolean inBytes, long allowed, ToLongFunction<JvmFootprint> figure) {
    /** With fewer samples, a quarter of them is too few for a median. */
    static final int MIN_SAMPLES = 12;

    /** Every gauge. The allowances cover a few players in the middle of joining or leaving, and the JVM's own drift. */
    public static final List<LeakGauge> ALL = List.of(
            new LeakGauge("heap", true, 1 << 20, held -> held.heapBytes() + held.directBytes()),
            new LeakGauge("resident", true, 32 << 20, JvmFootprint::residentBytes),
            new LeakGauge("aeronDirectory", true, 3 << 20, JvmFootprint::directoryBytes),
            new LeakGauge("threads", false, 2, JvmFootprint::threads),
            new LeakGauge("fileDescriptors", false, 6, JvmFootprint::descriptors));

    /** Whether this system gives the figure. */
    public boolean isKnown(List<Sample> samples) {
        return samples.stream().allMatch(sample -> figure.applyAsLong(sample.footprint()) >= 0);
    }

    Row judge(List<Sample> samples) {
        int count = samples.size();
        if (count < MIN_SAMPLES) {
            return new Row(name, null, null, allowed, null, null, false, "only " + count + " samples were taken");
        }
        long early = median(samples.subList(count / 4, count / 2));
        long late = median(samples.subList(count - count / 4, count));
        String unit = inBytes ? " bytes" : "";
        String problem = late - early <= allowed
                ? ""
                : "grew by " + (late - early) + unit + ", where " + allowed + unit + " count as flat";
        return new Row(name, early, late, allowed, null, null, problem.isEmpty(), problem);
    }

    private long median(List<Sample> samples) {
        return Math.round(RunMedians.of(samples, sample -> (double) figure.applyAsLong(sample.footprint())));
    }
}
