package dev.tactus.bench.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.bench.Distribution;
import dev.tactus.bench.tune.TuneBench.Row;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class TickRateRuleTest {
    private static final List<Row> ROWS =
            List.of(row(240, 54, true), row(120, 58, true), row(60, 67, true), row(30, 83, true), row(20, 1, false));

    @Test
    void theLowestValidRateWithinTheToleranceOfTheBestWins() {
        assertThat(pick(new TickRateRule(0, 100, 1_000_000))).contains(240);
        assertThat(pick(new TickRateRule(5, 100, 1_000_000))).contains(120);
        assertThat(pick(new TickRateRule(1000, 100, 1_000_000))).contains(30);
    }

    @Test
    void aRateThatCannotBeAffordedNeitherWinsNorSetsTheBest() {
        assertThat(pick(new TickRateRule(10, 15, 1_000_000))).contains(60);
        assertThat(pick(new TickRateRule(0, 100, 6000))).contains(60);
        assertThat(pick(new TickRateRule(10, 1, 1_000_000))).isEmpty();
    }

    private static Optional<Integer> pick(TickRateRule rule) {
        return rule.pick(ROWS).map(Row::tickRate);
    }

    private static Row row(int tickRate, long p99Ms, boolean valid) {
        Histogram latencyNs = new Histogram(3);
        latencyNs.recordValue(p99Ms * 1_000_000);
        Distribution latency = Distribution.of(latencyNs, TimeUnit.MILLISECONDS);
        return new Row(
                tickRate, 8, null, null, latency, 100L * tickRate, 50L * tickRate, tickRate / 10.0, 1, valid, "");
    }
}
