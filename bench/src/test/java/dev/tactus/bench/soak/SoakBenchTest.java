package dev.tactus.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.bench.CollectingProgress;
import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.process.CpuPinning;
import dev.tactus.bench.process.JvmFootprint;
import dev.tactus.bench.soak.SoakBench.Row;
import dev.tactus.bench.soak.SoakBench.Sample;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SoakBenchTest {
    private static final long MIB = 1 << 20;

    @Test
    void aSteadyLeakFailsItsOwnGaugeAlone() {
        assertThat(failing(i -> new JvmFootprint(i * 40_000L, 0, 0, 0, 0, 0))).containsExactly("heap");
        assertThat(failing(i -> new JvmFootprint(0, i * 40_000L, 0, 0, 0, 0))).containsExactly("heap");
        assertThat(failing(i -> new JvmFootprint(0, 0, i / 10 * MIB, 0, 0, 0))).containsExactly("aeronDirectory");
        assertThat(failing(i -> new JvmFootprint(0, 0, 0, i * MIB, 0, 0))).containsExactly("resident");
        assertThat(failing(i -> new JvmFootprint(0, 0, 0, 0, i / 10, 0))).containsExactly("threads");
        assertThat(failing(i -> new JvmFootprint(0, 0, 0, 0, 0, i / 5))).containsExactly("fileDescriptors");
    }

    @Test
    void warmingUpAndSingleSpikesAreFlat() {
        assertThat(failing(i -> new JvmFootprint(Math.min(i, 20) * MIB, 0, 0, 0, i % 11 == 0 ? i : 9, 0)))
                .isEmpty();
    }

    @Test
    void tooFewSamplesProveNothing() {
        assertThat(LeakGauge.ALL.get(0).judge(List.of()).valid()).isFalse();
    }

    @Test
    void aRealServerIsSampledWhilePlayersAreReplaced() {
        List<Sample> samples = new ArrayList<>();
        CollectingProgress<Row> out = new CollectingProgress<>();

        SoakBench.run(
                new SoakBench.Options(
                        30, 1, 3, EmulatedConditions.DIRECT, Duration.ofSeconds(4), CpuPinning.here(), List.of(), 1),
                samples::add,
                out);

        assertThat(samples).hasSize(LeakGauge.MIN_SAMPLES).allSatisfy(sample -> {
            assertThat(sample.footprint().heapBytes()).isPositive();
            assertThat(sample.footprint().directoryBytes()).isPositive();
        });
        assertThat(out.rows).last().satisfies(match -> {
            assertThat(match.problem()).matches(CollectingProgress.BUSY_MACHINE_PROBLEMS);
            assertThat(match.joins()).isPositive();
        });
    }

    private static List<String> failing(IntFunction<JvmFootprint> footprint) {
        List<Sample> samples = IntStream.range(0, 90)
                .mapToObj(i -> new Sample(10.0 * i, footprint.apply(i)))
                .toList();
        return LeakGauge.ALL.stream()
                .map(gauge -> gauge.judge(samples))
                .filter(row -> !row.valid())
                .map(Row::name)
                .toList();
    }
}
