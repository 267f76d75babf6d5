package dev.tactus.bench.latency;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tactus.bench.Collected;
import dev.tactus.bench.latency.LatencyBench.Field;
import dev.tactus.bench.relay.Conditions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LatencyBenchTest {
    private static final LatencyBench.Options BRIEF =
            new LatencyBench.Options(100, 2, Duration.ZERO, Duration.ofSeconds(1), 1);

    @Test
    void eachContenderStepsEveryScheduledInputAndNoRowSpinsOnTooFewCores() {
        Collected<LatencyBench.Row> out = new Collected<>();
        List<String> names = List.of("udp:sleep", "tactus", "kryonet", "kryonet-listener", "tcp");
        long[][] schedule = Schedule.of(BRIEF, 0);

        LatencyBench.run(BRIEF, new Field(names, Conditions.DIRECT, Optional.empty()), 2, out);

        assertThat(out.rows).hasSize(6).allSatisfy(row -> {
            assertThat(row.problem()).matches(Collected.AT_WORST_THE_RATE);
            assertThat(row.latencyUs().count()).isEqualTo(schedule[0].length + schedule[1].length);
            assertThat(row.overheadUs().p50())
                    .isPositive()
                    .isLessThanOrEqualTo(row.latencyUs().p50());
        });
        assertThat(out.stages).contains("tactus, spin, inline: left out, as 3 threads would spin on 2 cores");
    }

    @Test
    void aCancelledRunReportsNoRowAndLeavesNoThread() {
        Collected<LatencyBench.Row> out = new Collected<>() {
            @Override
            public boolean isCancelled() {
                return true;
            }
        };

        LatencyBench.run(LatencyBench.Options.full(), Field.LOOPBACK, out);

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
