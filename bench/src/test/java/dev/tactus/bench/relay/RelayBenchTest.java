package dev.tactus.bench.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.bench.CollectingProgress;
import dev.tactus.bench.relay.RelayBench.Options;
import dev.tactus.bench.relay.RelayBench.Row;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RelayBenchTest {
    @Test
    void everyDatagramIsTimedOnBothPathsAndEachJoinCrossesTheLink() {
        CollectingProgress<Row> collected = new CollectingProgress<>();

        RelayBench.run(new Options(50, 3, Duration.ZERO, Duration.ofMillis(200), 1), collected);

        assertThat(collected.rows).map(Row::problem).containsExactly("", "", "");
        assertThat(collected.rows).map(row -> row.relayedMs().count()).containsExactly(30L, 10L, 1L);
        assertThat(collected.rows).map(row -> row.directMs().count()).containsExactly(30L, 10L, 1L);
        assertThat(collected.rows.get(0).datagramsPerSecond()).isPositive();
        assertThat(collected.rows.get(2).relayedMs().p50()).isGreaterThan(5 * InviteJoinTrial.RTT_MS);
    }
}
