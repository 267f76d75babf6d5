package dev.tactus.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.bench.RunMedians.Median;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RunMediansTest {
    private final RunMedians<Row> medians = new RunMedians<>(Row::name);

    private record Row(
            String name, long bytes, @Nullable Double cpu, Distribution times, boolean valid, String problem) {}

    @Test
    void eachFigureIsTheMedianOfItsOwnValuesAndTheHistogramHasEverySample() {
        run(new Row("a", 5, null, times(900), true, ""));
        run(new Row("a", 1000, null, times(100), true, ""));
        run(new Row("a", 7, null, times(200), true, ""));

        Row row = medians.medians().get(0).row();

        assertThat(row).isEqualTo(new Row("a", 7, null, row.times(), true, ""));
        assertThat(row.times().p99()).isEqualTo(200);
        assertThat(row.times().count()).isEqualTo(3);
        assertThat(row.times().histogramNs().getMaxValue()).isEqualTo(900);
    }

    @Test
    void oneInvalidRunSpoilsTheMedian() {
        run(new Row("a", 1, 1.0, times(100), true, ""));
        run(new Row("a", 1, 2.0, Distribution.EMPTY, false, "desyncs: 1"));

        assertThat(medians.medians().get(0).row()).isEqualTo(new Row("a", 1, 1.5, times(100), false, "desyncs: 1"));
    }

    @Test
    void rowsAreMatchedByLabelAndOrderWhenARunLacksSome() {
        run(row("a", 10), row("b", 20), row("b", 30));
        run(row("b", 22), row("b", 32));

        assertThat(medians.medians())
                .containsExactly(
                        new Median<>(row("a", 10), 1), new Median<>(row("b", 21), 2), new Median<>(row("b", 31), 2));
    }

    private void run(Row... rows) {
        medians.nextRun();
        List.of(rows).forEach(medians::add);
    }

    private static Row row(String name, long bytes) {
        return new Row(name, bytes, null, Distribution.EMPTY, true, "");
    }

    private static Distribution times(long ns) {
        Histogram histogram = new Histogram(3);
        histogram.recordValue(ns);
        return Distribution.of(histogram, TimeUnit.NANOSECONDS);
    }
}
