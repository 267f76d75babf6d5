package dev.tactus.bench.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.bench.CollectingProgress;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class JoinBenchTest {
    @Test
    void theWholeWorldGoesThroughTheJoinersNarrowLink() {
        CollectingProgress<JoinBench.Row> out = new CollectingProgress<>();
        List<JoinBench.Case> cases = List.of(new JoinBench.Case(500_000, 20, 2, 4_000_000));

        JoinBench.run(new JoinBench.Options(30, 2, cases, Duration.ofSeconds(1), 1), out);

        assertThat(out.rows).singleElement().satisfies(row -> {
            assertThat(row.problem()).matches(CollectingProgress.BUSY_MACHINE_PROBLEMS);
            assertThat(row.seconds()).isGreaterThan(500_000 * 8 / 4e6);
            assertThat(row.othersDuringMs().count()).isPositive();
        });
    }
}
