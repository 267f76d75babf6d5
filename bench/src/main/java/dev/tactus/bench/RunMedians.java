package dev.tactus.bench;

import dev.tactus.bench.harness.RowProblems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Gathers the rows of several runs, and gives each row's median. Every figure is the median of its own values. A median
 * is invalid if any run of it was, and has the problems of all.
 *
 * <p>A benchmark goes through all its rows in each run, so that a slow minute hits every contender. Counts, plots and
 * histogram files hold the samples of all runs together, so their tails show the worst run.
 *
 * @param <R> the benchmark's row
 */
public final class RunMedians<R extends Record> {
    /** Rows of one run that share a label are told apart by their order. */
    private record Key(String label, int occurrence) {}

    private final Function<R, String> label;
    private final Map<Key, List<R>> runs = new LinkedHashMap<>();
    private final Map<String, Integer> seen = new HashMap<>();

    /**
     * One row over several runs.
     *
     * @param runs how many had this row
     */
    public record Median<R>(R row, int runs) {}

    /** Rows belong together if they have the same label. */
    public RunMedians(Function<R, String> label) {
        this.label = label;
    }

    /** The median of some values, of which there is at least one. With an even count it lies between the middle two. */
    public static <T> double of(List<T> items, ToDoubleFunction<T> value) {
        double[] sorted = items.stream().mapToDouble(value).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /** Begins a run. */
    public void nextRun() {
        seen.clear();
    }

    /** Adds a row of the current run. */
    public void add(R row) {
        String name = label.apply(row);
        runs.computeIfAbsent(new Key(name, seen.merge(name, 1, Integer::sum)), key -> new ArrayList<>())
                .add(row);
    }

    /** The median of each row, in the order in which the rows were first added. */
    public List<Median<R>> medians() {
        return runs.values().stream()
                .map(rows -> new Median<>(rows.size() == 1 ? rows.get(0) : merge(rows), rows.size()))
                .toList();
    }

    private R merge(List<R> rows) {
        Map<String, List<Object>> values = new HashMap<>();
        rows.forEach(row -> RowFields.fields(row)
                .forEach((name, value) ->
                        values.computeIfAbsent(name, key -> new ArrayList<>()).add(value)));
        Map<String, Object> merged = new HashMap<>();
        values.forEach((name, each) -> merged.put(name, mergeField(each)));
        return RowFields.like(rows.get(0), merged);
    }

    private static Object mergeField(List<Object> values) {
        Object first = values.get(0);
        if (first instanceof Distribution) {
            return Distribution.median(
                    values.stream().map(Distribution.class::cast).toList());
        }
        if (first instanceof Boolean) {
            return !values.contains(false);
        }
        if (first instanceof String) {
            return RowProblems.all(values.toArray(String[]::new));
        }
        if (!(first instanceof Number)) {
            return first;
        }
        double median = of(values, value -> ((Number) value).doubleValue());
        if (first instanceof Integer) {
            return (int) Math.round(median);
        }
        if (first instanceof Long) {
            return Math.round(median);
        }
        return median;
    }
}
