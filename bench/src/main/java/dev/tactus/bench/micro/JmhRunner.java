package dev.tactus.bench.micro;

import dev.tactus.bench.harness.TrialFailure;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Measures one benchmark in a fresh JVM. */
final class JmhRunner {
    /**
     * Above what JMH itself allocates in one iteration. Comparing an iteration's total with this, and not the bytes of
     * one operation, catches rare allocations and gives the same result on a slow machine.
     */
    private static final long HARNESS_BYTES = 16 * 1024;

    private JmhRunner() {}

    record Iterations(int warmUps, int iterations, int iterationMs) {
        static final Iterations QUICK = new Iterations(4, 3, 200);
        static final Iterations FULL = new Iterations(5, 7, 1000);
    }

    /** Bytes that the JDK's cipher allocates are counted apart, and only if the benchmark is guarded. */
    record Result(double nsPerOp, double bytesPerOp, double cipherBytesPerOp, boolean allocates) {}

    static Result measure(MicroBench.BenchmarkMethod method, Iterations length) {
        // A whole tick runs most of the engine, so the JIT needs longer iterations to compile it.
        TimeValue iteration =
                TimeValue.milliseconds(length.iterationMs() * (method.owner() == WholeTickBenchmark.class ? 4L : 1L));
        Result whole = summarise(run(options(method, length, iteration).addProfiler(GCProfiler.class)));
        if (!whole.allocates() || !method.guarded()) {
            return whole;
        }

        // Recording each allocation is slow, so it gets a short run of its own.
        Iterations quick = Iterations.QUICK;
        RunResult recorded = run(options(method, quick, TimeValue.milliseconds(quick.iterationMs()))
                .jvmArgsAppend(EngineAllocationProfiler.JVM_OPTIONS.toArray(String[]::new))
                .addProfiler(EngineAllocationProfiler.class));
        double engineBytes = Objects.requireNonNull(
                        recorded.getSecondaryResults().get(EngineAllocationProfiler.BYTES_PER_OP))
                .getScore();
        return new Result(whole.nsPerOp(), engineBytes, Math.max(0, whole.bytesPerOp() - engineBytes), engineBytes > 0);
    }

    private static ChainedOptionsBuilder options(
            MicroBench.BenchmarkMethod method, Iterations length, TimeValue iteration) {
        return new OptionsBuilder()
                .include("^" + Pattern.quote(method.owner().getName() + "." + method.name()) + "$")
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .warmupIterations(length.warmUps())
                .warmupTime(iteration)
                .measurementIterations(length.iterations())
                .measurementTime(iteration)
                .forks(1)
                .jvmArgs("--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED")
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
    }

    private static RunResult run(ChainedOptionsBuilder options) {
        try {
            return new Runner(options.build()).runSingle();
        } catch (RunnerException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            Throwable[] thrown = cause.getSuppressed();
            throw new TrialFailure("JMH could not run it: " + (thrown.length > 0 ? thrown[0] : cause), e);
        }
    }

    private static Result summarise(RunResult run) {
        Collection<IterationResult> iterations = run.getAggregatedResult().getIterationResults();
        List<Double> timesNs = iterations.stream()
                .map(iteration -> iteration.getPrimaryResult().getScore())
                .sorted()
                .toList();
        // Uses the iteration that allocated least, because recompilation can allocate once in any of them.
        IterationResult leastAllocating = iterations.stream()
                .min(Comparator.comparingDouble(JmhRunner::bytes))
                .orElseThrow(() -> new TrialFailure("JMH ran no iteration"));
        return new Result(
                timesNs.get(timesNs.size() / 2),
                bytesPerOp(leastAllocating),
                0,
                bytes(leastAllocating) > HARNESS_BYTES);
    }

    private static double bytes(IterationResult iteration) {
        return bytesPerOp(iteration) * iteration.getMetadata().getAllOps();
    }

    private static double bytesPerOp(IterationResult iteration) {
        var allocation = iteration.getSecondaryResults().get("gc.alloc.rate.norm");
        if (allocation == null || Double.isNaN(allocation.getScore())) {
            throw new TrialFailure("this JVM does not report allocation");
        }
        return allocation.getScore();
    }
}
