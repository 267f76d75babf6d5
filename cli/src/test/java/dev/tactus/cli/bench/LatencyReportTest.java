package dev.tactus.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.bench.Distribution;
import dev.tactus.bench.latency.LatencyBench.Row;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class LatencyReportTest {
    private static final Row FLOOR = row("udp", "inline", 40, true);
    private static final Row INLINE = row("tactus", "inline", 55, true);

    @Test
    void theFloorAndTheDefaultAreMarkedAndCompared() {
        List<Row> rows = List.of(FLOOR, INLINE, row("tactus", "background", 90, true));

        assertThat(LatencyReport.table(rows).cells())
                .map(cells -> cells.get(cells.size() - 1))
                .containsExactly("note", "floor", "", "default");
        assertThat(LatencyReport.explain(rows)).last().asString().contains("90 us", "50 us over the floor", "0.3%");
    }

    @Test
    void anInvalidRowSupportsNoComparison() {
        List<Row> rows = List.of(FLOOR, INLINE, row("tactus", "background", 90, false));

        assertThat(LatencyReport.explain(rows)).last().asString().contains("takes valid rows");
    }

    private static Row row(String contender, String threading, long overheadUs, boolean valid) {
        Histogram timesNs = new Histogram(3);
        timesNs.recordValue(overheadUs * 1000);
        Distribution times = Distribution.of(timesNs, TimeUnit.MICROSECONDS);
        return new Row(contender, "sleep", threading, null, null, times, times, 10, null, valid, "");
    }
}
