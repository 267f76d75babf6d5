package dev.tactus.bench.signals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.bench.CollectingProgress;
import dev.tactus.bench.signals.SignalBench.Options;
import dev.tactus.bench.signals.SignalBench.Row;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class SignalBenchTest {
    @Test
    void theSeedPicksTheMatch() {
        assertThat(rows(7)).hasSize(2).allMatch(Row::valid).isEqualTo(rows(7)).isNotEqualTo(rows(8));
    }

    private static List<Row> rows(long seed) {
        CollectingProgress<Row> collected = new CollectingProgress<>();
        SignalBench.run(new Options(4, 30, Duration.ofSeconds(1), seed), collected);
        return collected.rows;
    }
}
