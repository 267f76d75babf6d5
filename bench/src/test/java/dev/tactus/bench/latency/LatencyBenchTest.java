package dev.tactus.bench.latency;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tactus.bench.CollectingProgress;
import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.latency.LatencyBench.Selection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LatencyBenchTest {
    private static final LatencyBench.Options BRIEF =
            new LatencyBench.Options(100, 2, Duration.ZERO, Duration.ofSeconds(1), 1);

    @Test
    void eachContenderStepsEveryScheduledInputAndNoRowSpinsOnTooFewCores() {
        CollectingProgress<LatencyBench.Row> out = new CollectingProgress<>();
        List<String> names = List.of("udp:sleep", "tactus", "kryonet", "kryonet-listener", "tcp");
        long[][] schedule = InputSchedule.of(BRIEF, 0);

        LatencyBench.run(BRIEF, new Selection(names, EmulatedConditions.DIRECT, Optional.empty()), 2, out);

        assertThat(out.rows).hasSize(6).allSatisfy(row -> {
            assertThat(row.problem()).matches(CollectingProgress.BUSY_MACHINE_PROBLEMS);
            assertThat(row.latencyUs().count()).isEqualTo(schedule[0].length + schedule[1].length);
            assertThat(row.overheadUs().p50())
                    .isPositive()
                    .isLessThanOrEqualTo(row.latencyUs().p50());
        });
        assertThat(out.stages).contains("tactus, spin, inline: left out, as 3 threads would spin on 2 cores");
    }

    @Test
    void withFramesEveryKeyPressIsTimedInBothLoopsOfEachContender() {
        CollectingProgress<LatencyBench.Row> out = new CollectingProgress<>();
        LatencyBench.Options options = new LatencyBench.Options(100, 2, Duration.ZERO, Duration.ofSeconds(1), 1, 50);
        List<String> names = List.of("udp", "tactus:inline", "kryonet-listener", "tcp");
        long[][] schedule = InputSchedule.of(options, 0);

        LatencyBench.run(options, new Selection(names, EmulatedConditions.DIRECT, Optional.empty()), 8, out);

        assertThat(out.rows).filteredOn(row -> "awaitFrame".equals(row.loop())).hasSize(3);
        assertThat(out.rows).hasSize(6).allSatisfy(row -> {
            assertThat(row.problem()).matches(CollectingProgress.BUSY_MACHINE_PROBLEMS);
            assertThat(row.latencyUs().count()).isEqualTo(schedule[0].length + schedule[1].length);
            // A key press waits half a frame on average before it is even sent.
            assertThat(row.overheadUs().p50()).isGreaterThan(7000);
        });
    }

    @Test
    void aCancelledRunReportsNoRowAndLeavesNoThread() {
        CollectingProgress<LatencyBench.Row> out = new CollectingProgress<>() {
            @Override
            public boolean isCancelled() {
                return true;
            }
        };

        LatencyBench.run(LatencyBench.Options.full(), Selection.LOOPBACK, out);

        assertThat(out.rows).isEmpty();
        assertThat(Thread.getAllStackTraces().keySet())
                .extracting(Thread::getName)
                .doesNotContain("udp-server", "player-1");
    }

    @Test
    void aBadOptionIsRefusedWithItsRange() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new LatencyBench.Options(1000, 0, Duration.ZERO, Duration.ofSeconds(1), 1))
                .withMessage("The number of players must be from 1 to 64, not 0");
    }
}
