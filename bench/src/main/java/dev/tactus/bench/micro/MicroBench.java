package dev.tactus.bench.micro;

import dev.tactus.bench.Progress;
import dev.tactus.bench.Result;
import dev.tactus.bench.rig.Problems;
import dev.tactus.bench.rig.TrialFailure;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the JMH benchmarks, each in a JVM of its own, and judges their allocation and speed. */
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
     * @param encodedBytes the size of the bundle, in the rows that compare codecs
     * @param slowdownPercent against the baseline, if it has this row; negative if faster
     * @param problem why the row fails, or empty
     */
    public record Row(
            String name,
            double nsPerOp,
            double bytesPerOp,
            @Nullable Integer encodedBytes,
            @Nullable Double slowdownPercent,
            boolean valid,
            String problem)
            implements Result {}

    /** A benchmark method. One that is guarded must neither allocate nor slow down. */
    record Subject(
            Class<?> owner,
            String name,
            boolean guarded,
            @Nullable Integer encodedBytes) {
        static Subject guarded(Class<?> owner, String name) {
            return new Subject(owner, name, true, null);
        }
    }

    /**
     * Runs every row.
     *
     * @throws IllegalArgumentException before anything runs, if the baseline cannot be used
     */
    public static void run(Options options, Progress<Row> progress) {
        Fork.Effort effort = options.quick() ? Fork.Effort.QUICK : Fork.Effort.FULL;
        run(subjects(), subject -> Fork.measure(subject, effort), options, progress);
    }

    static List<Subject> subjects() {
        return List.of(
                new Subject(Calibration.class, CALIBRATION, false, null),
                Subject.guarded(Codecs.class, "inputEncode"),
                Subject.guarded(Codecs.class, "inputDecode"),
                Subject.guarded(Lockstep.class, "sequence16"),
                Subject.guarded(Codecs.class, "bundleEncode16"),
                Subject.guarded(Lockstep.class, "bundleDecode16"),
                Subject.guarded(LinkPair.class, "linkRoundTrip"),
                Subject.guarded(Lockstep.class, "stateHash"),
                Subject.guarded(WholeTick.class, "wholeTick"),
                Subject.guarded(Rollback.class, "rollback10"),
                new Subject(Codecs.class, "bundleRoundTrip16", true, new Codecs().bundleEncode16()),
                new Subject(KryoPeer.class, "kryoRoundTrip16", false, new KryoPeer().encode()));
    }

    static void run(
            List<Subject> subjects, Function<Subject, Fork.Result> meter, Options options, Progress<Row> progress) {
        Baseline baseline = options.baseline().map(Baseline::read).orElse(Baseline.NONE);
        double calibrationNs = Double.NaN;
        for (Subject subject : subjects) {
            if (progress.isCancelled()) {
                return;
            }
            progress.onStage(subject.name());
            try {
                Fork.Result result = meter.apply(subject);
                if (subject.name().equals(CALIBRATION)) {
                    calibrationNs = result.nsPerOp();
                }
                Double slowdown = baseline.slowdownPercent(subject.name(), result.nsPerOp() / calibrationNs);
                progress.onRow(judge(subject, result, slowdown, options.maxSlowdownPercent()));
            } catch (TrialFailure e) {
                if (!progress.isCancelled()) {
                    progress.onRow(new Row(subject.name(), 0, 0, null, null, false, e.problem()));
                }
            }
        }
    }

    private static Row judge(Subject subject, Fork.Result result, @Nullable Double slowdown, double maxSlowdown) {
        String problem = "";
        if (subject.guarded()) {
            boolean slower = slowdown != null && slowdown > maxSlowdown;
            problem = Problems.all(
                    result.allocates() ? String.format(Locale.ROOT, "allocates %.2f bytes", result.bytesPerOp()) : "",
                    slower ? String.format(Locale.ROOT, "%.0f%% slower than the baseline", slowdown) : "");
        }
        return new Row(
                subject.name(),
                result.nsPerOp(),
                result.bytesPerOp(),
                subject.encodedBytes(),
                slowdown,
                problem.isEmpty(),
                problem);
    }
}
