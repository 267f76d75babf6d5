package dev.tactus.bench.micro;

import dev.tactus.internal.secure.PacketCipher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.runner.IterationType;

/**
 * Counts what a benchmark allocates outside {@link PacketCipher}, where the JDK allocates for each packet. The flight
 * recorder gives the stack of every allocation, provided that the JVM has {@link #JVM_OPTIONS}.
 */
public final class EngineAllocationProfiler implements InternalProfiler {
    /** The optimising compiler is off, since it makes a thread allocate a method's string constants at any time. */
    static final List<String> JVM_OPTIONS = List.of("-XX:-UseTLAB", "-XX:TieredStopAtLevel=1");

    static final String BYTES_PER_OP = "engine.alloc.norm";

    private static final String EVENT = "jdk.ObjectAllocationOutsideTLAB";

    private @Nullable Recording recording;

    @Override
    public String getDescription() {
        return "Allocation outside the cipher";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        if (iteration.getType() == IterationType.MEASUREMENT) {
            recording = new Recording();
            recording.enable(EVENT).withStackTrace();
            recording.start();
        }
    }

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        if (recording == null) {
            return List.of();
        }
        try (Recording ended = recording) {
            ended.stop();
            double bytesPerOp =
                    (double) engineBytes(ended) / result.getMetadata().getAllOps();
            return List.of(new ScalarResult(BYTES_PER_OP, bytesPerOp, "B/op", AggregationPolicy.MIN));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static long engineBytes(Recording ended) throws IOException {
        Path file = Files.createTempFile("tactus-allocations", ".jfr");
        try {
            ended.dump(file);
            return RecordingFile.readAllEvents(file).stream()
                    .filter(EngineAllocationProfiler::isEngines)
                    .mapToLong(event -> event.getLong("allocationSize"))
                    .sum();
        } finally {
            Files.delete(file);
        }
    }

    /** Whether the innermost of the project's frames is neither the cipher nor a part of the harness. */
    private static boolean isEngines(RecordedEvent event) {
        return event.getStackTrace() != null
                && event.getStackTrace().getFrames().stream()
                        .map(frame -> frame.getMethod().getType().getName())
                        .filter(type -> type.startsWith("dev.tactus."))
                        .limit(1)
                        .anyMatch(type -> !type.equals(PacketCipher.class.getName())
                                && !type.equals(EngineAllocationProfiler.class.getName())
                                && !type.contains(".jmh_generated."));
    }
}
