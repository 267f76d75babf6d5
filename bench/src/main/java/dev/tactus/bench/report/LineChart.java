package dev.tactus.bench.report;

import dev.tactus.bench.Distribution;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.HdrHistogram.Histogram;

/** A line plot, which draws itself as SVG that needs nothing outside it. Immutable. */
public final class LineChart {
    private static final int WIDTH = 980;
    private static final int LEFT = 70;
    private static final int RIGHT = 620;
    private static final int TOP = 44;
    private static final int BOTTOM = 344;
    private static final int LEGEND_STEP = 19;
    private static final int POINTS_PER_NINE = 40;

    /** Okabe and Ito's, which people with any kind of colour blindness can tell apart. */
    private static final List<String> COLOURS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000");

    private static final List<String> DASHES = List.of("none", "7 4", "2 3");

    private final String name;
    private final Axis x;
    private final Axis y;
    private final List<Series> series;

    /** A point in the units of the axes. */
    public record Point(double x, double y) {}

    private record Series(String label, List<Point> points) {}

    private LineChart(String name, Axis x, Axis y, List<Series> series) {
        this.name = name;
        this.x = x;
        this.y = y;
        this.series = series;
    }

    /** One line for each labelled distribution, as far into the tail as it has samples. None may be empty. */
    public static LineChart ofPercentiles(String name, Map<String, Distribution> byLabel) {
        List<Series> series = new ArrayList<>();
        byLabel.forEach((label, times) -> series.add(new Series(label, percentiles(times))));
        DoubleSummaryStatistics values = range(series, Point::y);
        // A few times of nearly nothing would otherwise take most of the height.
        double leastMedian =
                byLabel.values().stream().mapToDouble(Distribution::p50).min().orElseThrow();
        double lowest = Math.max(0.001, Math.max(values.getMin(), leastMedian / 5));
        String unit = byLabel.values().iterator().next().unit().name().toLowerCase(Locale.ROOT);
        return new LineChart(
                name,
                Axis.percentiles(range(series, Point::x).getMax()),
                Axis.logarithmic(unit, lowest, values.getMax()),
                series);
    }

    /** One figure against seconds. There is at least one point. */
    public static LineChart overTime(String name, String unit, List<Point> points) {
        List<Series> series = List.of(new Series(name, points));
        return new LineChart(
                name,
                Axis.linear("seconds", range(series, Point::x).getMax() * 0.999),
                Axis.linear(unit, range(series, Point::y).getMax()),
                series);
    }

    /** What it shows, which is also its title. */
    public String name() {
        return name;
    }

    /** An {@code svg} element, for a page or a file of its own. */
    public String svg() {
        int height = Math.max(BOTTOM + 52, TOP + LEGEND_STEP * (series.size() + 1));
        StringBuilder out = new StringBuilder();
        add(out, "<svg xmlns='http://www.w3.org/2000/svg' role='img' width='%d' height='%d'", WIDTH, height);
        add(out, " viewBox='0 0 %d %d' font-family='sans-serif' font-size='13' fill='#222'>", WIDTH, height);
        add(out, "<title>%s</title><rect width='100%%' height='100%%' fill='#fff'/>", Markup.escape(name));
        add(out, "<text x='%d' y='26' font-size='16' font-weight='bold'>%s</text>", LEFT, Markup.escape(name));
        drawAxes(out);
        for (int i = 0; i < series.size(); i++) {
            drawSeries(out, i);
        }
        return out.append("</svg>\n").toString();
    }

    private void drawAxes(StringBuilder out) {
        for (Axis.Mark mark : x.marks()) {
            double at = across(mark.value());
            add(out, "<path d='M%.1f %dV%d' stroke='#ddd'/>", at, TOP, BOTTOM);
            add(out, "<text x='%.1f' y='%d' text-anchor='middle'>%s</text>", at, BOTTOM + 18, mark.text());
        }
        for (Axis.Mark mark : y.marks()) {
            double at = down(mark.value());
            add(out, "<path d='M%d %.1fH%d' stroke='#ddd'/>", LEFT, at, RIGHT);
            add(out, "<text x='%d' y='%.1f' text-anchor='end'>%s</text>", LEFT - 6, at + 4, mark.text());
        }
        add(out, "<path d='M%d %dV%dH%d' fill='none' stroke='#666'/>", LEFT, TOP, BOTTOM, RIGHT);
        add(out, "<text x='%d' y='%d' text-anchor='middle'>%s</text>", (LEFT + RIGHT) / 2, BOTTOM + 40, x.title());
        add(
                out,
                "<text transform='translate(16 %d) rotate(-90)' text-anchor='middle'>%s</text>",
                (TOP + BOTTOM) / 2,
                Markup.escape(y.title()));
    }

    private void drawSeries(StringBuilder out, int index) {
        Series line = series.get(index);
        String label = Markup.escape(line.label());
        String pen = "fill='none' stroke-width='2' stroke='" + COLOURS.get(index % COLOURS.size())
                + "' stroke-dasharray='" + DASHES.get(index / COLOURS.size() % DASHES.size()) + "'";
        StringBuilder points = new StringBuilder();
        for (Point point : line.points()) {
            points.append(String.format(Locale.ROOT, "%.1f,%.1f ", across(point.x()), down(point.y())));
        }
        add(out, "<polyline %s points='%s'><title>%s</title></polyline>", pen, points, label);
        if (series.size() > 1 || !line.label().equals(name)) {
            int at = TOP + 8 + index * LEGEND_STEP;
            add(out, "<path %s d='M%d %dh24'/>", pen, RIGHT + 14, at);
            add(out, "<text x='%d' y='%d' font-size='12'>%s</text>", RIGHT + 44, at + 4, label);
        }
    }

    private double across(double value) {
        return LEFT + x.share(value) * (RIGHT - LEFT);
    }

    private double down(double value) {
        return BOTTOM - y.share(value) * (BOTTOM - TOP);
    }

    private static List<Point> percentiles(Distribution times) {
        Histogram timesNs = times.histogramNs();
        double unitNs = (double) times.unit().toNanos(1);
        List<Point> points = new ArrayList<>();
        double rarity = 1;
        for (int step = 1; rarity < times.count(); step++) {
            points.add(new Point(rarity, timesNs.getValueAtPercentile(100 - 100 / rarity) / unitNs));
            rarity = Math.pow(10, (double) step / POINTS_PER_NINE);
        }
        points.add(new Point((double) times.count(), timesNs.getMaxValue() / unitNs));
        return points;
    }

    private static DoubleSummaryStatistics range(List<Series> series, ToDoubleFunction<Point> value) {
        return series.stream()
                .flatMap(each -> each.points().stream())
                .mapToDouble(value)
                .summaryStatistics();
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency for one private method.
    private static void add(StringBuilder out, String format, Object... values) {
        out.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
