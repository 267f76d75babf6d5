package dev.tactus.bench.scale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.bench.CollectingProgress;
import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.harness.CpuUsage;
import dev.tactus.bench.harness.TickMeter;
import dev.tactus.bench.load.LoadResult;
import dev.tactus.bench.process.CpuPinning;
import dev.tactus.bench.process.ServerProcess.ServerMeasurement;
import dev.tactus.bench.scale.ScaleBench.Case;
import dev.tactus.bench.scale.ScaleBench.Options;
import dev.tactus.bench.scale.ScaleBench.Row;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class ScaleBenchTest {
    private static final long MS = 1_000_000;

    private final CollectingProgress<Row> out = new CollectingProgress<>();

    @Test
    void bareUdpCopiesTheTrafficOfRealClientsAndNoProcessIsLeft() {
        ScaleBench.run(options(List.of(new Case(2, 4)), List.of(), List.of()), out);

        Row tactus = out.rows.get(0);
        assertThat(tactus.problem()).doesNotContain("lost", "desyncs", "dropped out", "exited", "not found");
        assertThat(tactus.latencyMs().count()).isPositive();
        assertThat(tactus.bytesPerPlayer()).as("with Aeron's logs").isGreaterThan(500_000);
        // A busy machine can make the Tactus row invalid, and then the bare UDP row is skipped.
        assertThat(out.rows).hasSize(tactus.valid() ? 2 : 1);
        assertThat(out.rows).last().satisfies(bareUdp -> {
            assertThat(bareUdp.downDatagramBytes()).isEqualTo(tactus.downDatagramBytes());
            assertThat(bareUdp.downDatagramsPerSecond()).isPositive();
            assertThat(bareUdp.upDatagramsPerSecond()).isPositive();
        });
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void aServerThatCannotStartSaysWhyAndEndsTheRamp() {
        ScaleBench.run(options(List.of(), ScaleBench.RAMP, List.of("-XX:+NoSuchOption")), out);

        assertThat(out.rows).singleElement().satisfies(row -> {
            assertThat(row.valid()).isFalse();
            assertThat(row.problem()).contains("the server exited", "NoSuchOption");
        });
    }

    @Test
    void theSideThatGaveOutIsTheOneAtItsLimit() {
        assertThat(side(2, "", 50, 50)).isEqualTo("neither");
        assertThat(side(2, "", 50, 95)).isEqualTo("load generator");
        assertThat(side(2, "", 95, 50)).isEqualTo("server");
        assertThat(side(20, "", 50, 50)).isEqualTo("server");
        assertThat(side(2, "too few ticks", 50, 95)).isEqualTo("both");
    }

    @Test
    void aBacklogIsLatencyThatNeitherTheLinkNorTheTickExplains() {
        LoadResult result = LoadResult.none();
        result.latencyNs().recordValue(200 * MS);

        assertThat(Bottleneck.backlog(result, 60, Duration.ZERO)).isEqualTo("players fell 200 ms behind");
        assertThat(Bottleneck.backlog(result, 60, Duration.ofMillis(150))).isEmpty();
    }

    private static String side(long fanOutMs, String rateProblem, long serverPercent, long loadPercent) {
        Histogram fanOutNs = new Histogram(3);
        fanOutNs.recordValue(fanOutMs * MS);
        ServerMeasurement served =
                new ServerMeasurement(cpu(serverPercent), new TickMeter.Reading(fanOutNs, fanOutNs, rateProblem), 0, 0);
        return Bottleneck.of(served, 60, cpu(loadPercent), 1).side();
    }

    private static CpuUsage cpu(long percent) {
        return new CpuUsage(100, percent, 0, Map.of(1L, new CpuUsage.Used("busy", percent)));
    }

    private static Options options(List<Case> cases, List<Case> ramp, List<String> serverJvm) {
        Duration second = Duration.ofSeconds(1);
        return new Options(
                30,
                cases,
                ramp,
                true,
                EmulatedConditions.DIRECT,
                second.dividedBy(2),
                Duration.ZERO,
                second,
                CpuPinning.here(),
                serverJvm,
                1);
    }
}
