package dev.tactus.bench.loss;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.bench.CollectingProgress;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class LossBenchTest {
    @Test
    void bothContendersPlayThroughTheLossyLink() {
        CollectingProgress<LossBench.Row> out = new CollectingProgress<>();
        List<LossBench.Case> cases = List.of(new LossBench.Case(3, 40, 5));

        LossBench.run(
                new LossBench.Options(30, cases, Duration.ZERO, Duration.ofSeconds(2), 1, 0),
                LossBench.CONTENDERS,
                out);

        assertThat(out.rows).extracting(LossBench.Row::contender).containsExactly("tactus", "aeron-reliable");
        assertThat(out.rows).allSatisfy(row -> {
            assertThat(row.problem()).matches(CollectingProgress.BUSY_MACHINE_PROBLEMS);
            assertThat(row.latencyMs().p50()).isGreaterThan(40);
            assertThat(row.downBytesPerSecond()).isPositive();
            assertThat(row.upBytesPerSecond()).isPositive();
        });
    }
}
