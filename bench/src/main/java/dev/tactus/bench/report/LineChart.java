package dev.tactus.bench.report;

import dev.tactus.bench.Distribution;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Stroke;
import java.awt.geom.Line2D;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.LogarithmicAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** A line plot of a benchmark's figures, drawn by JFreeChart. Not thread-safe. */
public final class LineChart {
    private static final int WIDTH = 980;
    private static final int MIN_HEIGHT = 400;
    private static final int LEGEND_ROW_HEIGHT = 19;
    private static final int POINTS_PER_NINE = 40;
    private static final Font TEXT = new EstimatedFont(Font.PLAIN, 13);
    private static final Font TITLE = new EstimatedFont(Font.BOLD, 16);

    /** Okabe and Ito's palette, whose colours people with any kind of colour blindness can tell apart. */
    private static final int[] COLOURS = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000};

    /** Once every colour is used, further lines are dashed, and then dotted. */
    private static final List<Stroke> STROKES = List.of(new BasicStroke(2), dashed(7, 4), dashed(2, 3));

    private final String name;
    private final JFreeChart chart;
    private final int height;

    /** A point in the units of the axes. */
    public record Point(double x, double y) {}

    private LineChart(String name, XYSeriesCollection lines, ValueAxis x, ValueAxis y) {
        this.name = name;
        height = Math.max(MIN_HEIGHT, LEGEND_ROW_HEIGHT * (lines.getSeriesCount() + 4));
        for (ValueAxis axis : List.of(x, y)) {
            axis.setLabelFont(TEXT);
            axis.setTickLabelFont(TEXT);
        }
        XYPlot plot = new XYPlot(lines, x, y, renderer(lines.getSeriesCount()));
        plot.setOutlineVisible(false);
        chart = new JFreeChart(name, TITLE, plot, false);
        chart.setBackgroundPaint(Color.WHITE);
        chart.setPadding(new RectangleInsets(8, 0, 0, 16));
    }

    /**
     * Plots one line for each labelled distribution, as far into the tail as it has samples. No distribution may be empty.
     * The x axis counts nines, so that 90, 99 and 99.9 percent are evenly spaced.
     */
    public static LineChart ofPercentiles(String name, Map<String, Distribution> byLabel) {
        XYSeriesCollection lines = new XYSeriesCollection();
        // A few times near 0 would otherwise take most of the height, and 0 itself has no place on a logarithmic axis.
        double leastMedian =
                byLabel.values().stream().mapToDouble(Distribution::p50).min().orElseThrow();
        double least = byLabel.values().stream()
                .mapToDouble(times -> (double) times.histogramNs().getMinValue()
                        / times.unit().toNanos(1))
                .min()
                .orElseThrow();
        double lowest = Math.max(0.001, Math.max(least, leastMedian / 5));
        double bottom = Math.pow(10, Math.floor(Math.log10(lowest)));
        byLabel.forEach((label, times) -> lines.addSeries(percentiles(label, times, bottom)));
        String unit = byLabel.values().iterator().next().unit().name().toLowerCase(Locale.ROOT);
        LineChart result = new LineChart(
                name,
                lines,
                percentileAxis(lines.getDomainUpperBound(false)),
                logarithmicAxis(unit, bottom, lines.getRangeUpperBound(false)));
        LegendTitle legend = new LegendTitle(result.chart.getPlot());
        legend.setItemFont(TEXT);
        legend.setPosition(RectangleEdge.RIGHT);
        result.chart.addLegend(legend);
        return result;
    }

    /** Plots one figure against seconds. There must be at least one point. */
    public static LineChart overTime(String name, String unit, List<Point> points) {
        XYSeries line = new XYSeries(name);
        points.forEach(point -> line.add(point.x(), point.y()));
        return new LineChart(name, new XYSeriesCollection(line), linearAxis("seconds"), linearAxis(unit));
    }

    /** The name of the plotted figure, which is also the chart's title. */
    public String name() {
        return name;
    }

    /** The chart as an {@code svg} element that refers to nothing outside itself, for a page or a file of its own. */
    public String svg() {
        return SvgExporter.export(chart, name, WIDTH, height);
    }

    private static XYSeries percentiles(String label, Distribution times, double bottom) {
        Histogram timesNs = times.histogramNs();
        double unitNs = (double) times.unit().toNanos(1);
        double mostNines = Math.log10((double) times.count());
        XYSeries line = new XYSeries(label);
        for (int step = 0; step < mostNines * POINTS_PER_NINE; step++) {
            double nines = (double) step / POINTS_PER_NINE;
            line.add(nines, Math.max(bottom, timesNs.getValueAtPercentile(100 - Math.pow(10, 2 - nines)) / unitNs));
        }
        line.add(mostNines, Math.max(bottom, timesNs.getMaxValue() / unitNs));
        return line;
    }

    private static ValueAxis percentileAxis(double mostNines) {
        int last = Math.max(1, (int) Math.ceil(mostNines));
        String[] labels = IntStream.rangeClosed(0, last)
                .mapToObj(nines -> numberFormat().format(100 - Math.pow(10, 2 - nines)))
                .toArray(String[]::new);
        SymbolAxis axis = new SymbolAxis("percentile", labels);
        axis.setGridBandsVisible(false);
        axis.setRange(0, last);
        return axis;
    }

    private static ValueAxis logarithmicAxis(String unit, double bottom, double highest) {
        // LogAxis, the newer class, measures its labels with a real font.
        LogarithmicAxis axis = new LogarithmicAxis(unit) {
            {
                // Labels below 1 ignore the format override, and would follow the machine's locale.
                ((DecimalFormat) numberFormatterObj)
                        .setDecimalFormatSymbols(DecimalFormatSymbols.getInstance(Locale.ROOT));
            }
        };
        axis.setRange(0.99 * bottom, Math.max(10 * bottom, 1.2 * highest));
        axis.setTickUnit(new NumberTickUnit(1, numberFormat()));
        axis.setNumberFormatOverride(numberFormat());
        return axis;
    }

    private static ValueAxis linearAxis(String unit) {
        NumberAxis axis = new NumberAxis(unit);
        axis.setAutoRangeMinimumSize(1);
        axis.setNumberFormatOverride(numberFormat());
        return axis;
    }

    private static XYLineAndShapeRenderer renderer(int lineCount) {
        XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(true, false);
        renderer.setDrawSeriesLineAsPath(true);
        renderer.setLegendLine(new Line2D.Double(-12, 0, 12, 0));
        for (int i = 0; i < lineCount; i++) {
            renderer.setSeriesPaint(i, new Color(COLOURS[i % COLOURS.length]));
            renderer.setSeriesStroke(i, STROKES.get(i / COLOURS.length % STROKES.size()));
        }
        return renderer;
    }

    private static Stroke dashed(float... pattern) {
        return new BasicStroke(2, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, pattern, 0);
    }

    private static NumberFormat numberFormat() {
        return new DecimalFormat("0.########", DecimalFormatSymbols.getInstance(Locale.ROOT));
    }
}
