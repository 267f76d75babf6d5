package dev.tactus.bench.micro;

import dev.tactus.bench.BenchProgress;
import dev.tactus.bench.BenchResult;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.harness.TrialFailure;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs the JMH benchmarks, each in a JVM of its own, and judges their allocation and speed.
 *
 * <p>A row's time is that of the median iteration. Every row but the calibration, the hand-written ones and Kryo's is
 * guarded. A row whose least allocating iteration exceeds what JMH itself allocates runs again under
 * {@link EngineAllocationProfiler}, and fails if anything but the cipher allocated. A row that was taken on a busy
 * machine is marked, but does not fail for that, since it still guards allocation.
 */
public final class MicroBench {
    /** Above the noise between two runs on a quiet machine. */
    public static final double DEFAULT_MAX_SLOWDOWN_PERCENT = 25;

    static final String CALIBRATION = "calibration";

    private MicroBench() {}

    /**
     * How to run.
     *
     * @param baseline the JSON Lines of an earlier run
     * @param maxSlowdownPercent how much slower than the baseline a row may be, relative to the calibration loop
     */
    public record Options(boolean quick, Optional<Path> baseline, double maxSlowdownPercent) {
        /** Refuses a threshold out of range. */
        public Options {
            if (!(maxSlowdownPercent >= 0 && Double.isFinite(maxSlowdownPercent))) {
                throw new IllegalArgumentException("The slowdown must be 0 percent or more, not " + maxSlowdownPercent);
            }
        }
    }

    /**
     * One benchmark.
     *
     * @param nsPerOp the median of the iterations
     * @param bytesPerOp allocated in the iteration that allocated least, with JMH's own few kilobytes
     * @param cipherBytesPerOp what the JDK's cipher allocated besides
     * @param encodedBytes the size of the bundle, in the rows that compare codecs
     * @param slowdownPercent against the baseline, if it has this row; negative if faster
     * @param problem why the row fails, or empty
     */
    public record Row(
            String name,
            double nsPerOp,
            double bytesPerOp,
            double cipherBytesPerOp,
            @Nullable Integer encodedBytes,
            @Nullable Double slowdownPercent,
            boolean valid,
            String problem)
            implements BenchResult {}

    /** A benchmark method. One that is guarded must neither allocate nor slow down. */
    record BenchmarkMethod(
            Class<?> owner,
            String name,
            boolean guarded,
            @Nullable Integer encodedBytes) {
        static BenchmarkMethod guarded(Class<?> owner, String name) {
            return new BenchmarkMethod(owner, name, true, null);
        }

        static BenchmarkMethod unguarded(Class<?> owner, String name) {
            return new BenchmarkMethod(owner, name, false, null);
        }
    }

    /**
     * Runs every row.
     *
     * @throws IllegalArgumentException before anything runs, if the baseline cannot be used
     */
    public static void run(Options options, BenchProgress<Row> progress) {
        JmhRunner.Iterations length = options.quick() ? JmhRunner.Iterations.QUICK : JmhRunner.Iterations.FULL;
        run(methods(), method -> JmhRunner.measure(method, length), options, progress);
    }

    static List<BenchmarkMethod> methods() {
        return List.of(
                BenchmarkMethod.unguarded(CalibrationBenchmark.class, CALIBRATION),
                BenchmarkMethod.guarded(CodecBenchmarks.class, "inputEncode"),
                BenchmarkMethod.guarded(CodecBenchmarks.class, "inputDecode"),
                BenchmarkMethod.guarded(LockstepBenchmarks.class, "sequence16"),
                BenchmarkMethod.guarded(CodecBenchmarks.class, "bundleEncode16"),
                BenchmarkMethod.guarded(LockstepBenchmarks.class, "bundleDecode16"),
                BenchmarkMethod.guarded(LinkBenchmark.class, "linkRoundTrip"),
                BenchmarkMethod.guarded(LockstepBenchmarks.class, "stateHash"),
                BenchmarkMethod.guarded(WholeTickBenchmark.class, "wholeTick"),
                BenchmarkMethod.guarded(RollbackBenchmark.class, "rollback10"),
                new BenchmarkMethod(
                        CodecBenchmarks.class, "bundleRoundTrip16", true, new CodecBenchmarks().bundleEncode16()),
                new BenchmarkMethod(KryoBenchmark.class, "kryoRoundTrip16", false, new KryoBenchmark().encode()),
                BenchmarkMethod.guarded(StateBenchmarks.class, "generatedSave"),
                BenchmarkMethod.unguarded(StateBenchmarks.class, "handSave"),
                BenchmarkMethod.unguarded(StateBenchmarks.class, "kryoSave"),
                BenchmarkMethod.guarded(StateBenchmarks.class, "generatedHash"),
                BenchmarkMethod.unguarded(StateBenchmarks.class, "handHash"),
                BenchmarkMethod.unguarded(StateBenchmarks.class, "kryoHash"),
                BenchmarkMethod.guarded(StateBenchmarks.class, "generatedCopy"),
                BenchmarkMethod.unguarded(StateBenchmarks.class, "handCopy"),
                BenchmarkMethod.unguarded(StateBenchmarks.class, "kryoCopy"),
                BenchmarkMethod.guarded(StateBenchmarks.class, "generatedCopyShifted"));
    }

    static void run(
            List<BenchmarkMethod> methods,
            Function<BenchmarkMethod, JmhRunner.Result> meter,
            Options options,
            BenchProgress<Row> progress) {
        MicroBaseline baseline = options.baseline().map(MicroBaseline::read).orElse(MicroBaseline.NONE);
        double calibrationNs = Double.NaN;
        for (BenchmarkMethod method : methods) {
            if (progress.isCancelled()) {
                return;
            }
            progress.onStage(method.name());
            try {
                JmhRunner.Result result = meter.apply(method);
                if (method.name().equals(CALIBRATION)) {
                    calibrationNs = result.nsPerOp();
                }
                Double slowdown = baseline.slowdownPercent(method.name(), result.nsPerOp() / calibrationNs);
                progress.onRow(judge(method, result, slowdown, options.maxSlowdownPercent()));
            } catch (TrialFailure e) {
                if (!progress.isCancelled()) {
                    progress.onRow(new Row(method.name(), 0, 0, 0, null, null, false, e.problem()));
                }
            }
        }
    }

    private static Row judge(
            BenchmarkMethod method, JmhRunner.Result result, @Nullable Double slowdown, double maxSlowdown) {
        String problem = "";
        if (method.guarded()) {
            boolean slower = slowdown != null && slowdown > maxSlowdown;
            problem = RowProblems.all(
                    result.allocates() ? String.format(Locale.ROOT, "allocates %.2f bytes", result.bytesPerOp()) : "",
                    slower ? String.format(Locale.ROOT, "%.0f%% slower than the baseline", slowdown) : "");
        }
        return new Row(
                method.name(),
                result.nsPerOp(),
                result.bytesPerOp(),
                result.cipherBytesPerOp(),
                method.encodedBytes(),
                slowdown,
                problem.isEmpty(),
                problem);
    }
}
