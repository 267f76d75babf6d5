package dev.tactus.bench.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/** One axis of a plot: its range, and the values that are marked on it. */
record Axis(String title, double min, double max, boolean logarithmic, List<Mark> marks) {
    private static final int[] STEPS = {1, 2, 5};
    private static final int MOST_MARKS = 10;

    record Mark(double value, String text) {}

    /** From 0 to a round number. */
    static Axis linear(String title, double highest) {
        double step = roundUp(Math.max(highest, 1) / 6);
        List<Mark> marks = new ArrayList<>();
        for (int i = 0; i < 2 || (i - 1) * step <= highest; i++) {
            marks.add(mark(i * step));
        }
        return new Axis(title, 0, marks.get(marks.size() - 1).value(), false, marks);
    }

    /** Between round numbers around two positive values. */
    static Axis logarithmic(String title, double lowest, double highest) {
        List<Mark> marks = new ArrayList<>();
        for (double value = roundUp(lowest / 2.5);
                marks.size() < 2 || marks.get(marks.size() - 1).value() < highest; ) {
            if (value <= lowest) {
                marks.clear();
            }
            marks.add(mark(value));
            value = roundUp(value * 1.5);
        }
        List<Mark> shown = marks.size() <= MOST_MARKS
                ? marks
                : marks.stream().filter(mark -> mark.text().contains("1")).toList();
        return new Axis(title, marks.get(0).value(), marks.get(marks.size() - 1).value(), true, shown);
    }

    /** Of 1 / (1 - percentile), so that each further nine takes the same room. */
    static Axis percentiles(double highest) {
        List<Mark> marks = new ArrayList<>(List.of(new Mark(1, "0"), new Mark(2, "50"), new Mark(10, "90")));
        double end = 10;
        for (String nines = "99"; end < highest; nines = nines.equals("99") ? "99.9" : nines + "9") {
            end *= 10;
            marks.add(new Mark(end, nines));
        }
        return new Axis("percentile", 1, end, true, marks);
    }

    /** Where a value lies, from 0 to 1. One outside the range is put at its edge. */
    double share(double value) {
        double inside = Math.max(min, Math.min(max, value));
        return logarithmic ? Math.log(inside / min) / Math.log(max / min) : (inside - min) / (max - min);
    }

    /** To 1, 2 or 5 times a power of ten. */
    private static double roundUp(double value) {
        double power = Math.pow(10, Math.floor(Math.log10(value)));
        for (int step : STEPS) {
            if (step * power >= value) {
                return step * power;
            }
        }
        return 10 * power;
    }

    private static Mark mark(double value) {
        return new Mark(
                value,
                new BigDecimal(value, new MathContext(6)).stripTrailingZeros().toPlainString());
    }
}
