package dev.tactus.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.bench.Distribution;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class HtmlReportTest {
    private static final String HOSTILE = "</title></pre><script>'\"&amp;";

    @Test
    void textStaysTextEverywhereOnThePage() {
        List<String> lines = List.of(HOSTILE);
        LineChart chart = LineChart.ofPercentiles(HOSTILE, Map.of(HOSTILE + "2", times(5, 50)));

        String page = new HtmlReport(HOSTILE, lines, List.of(lines, lines), lines, lines, List.of(chart)).html();

        assertThat(page).doesNotContain("<script", "\"&amp;<").contains("&lt;script&gt;", "&amp;amp;", "<svg");
    }

    @Test
    void aPlotIsWellFormedWhateverItsLabelsAndValues() throws Exception {
        for (Distribution times : List.of(times(0), times(1000), times(1, 1_000_000_000_000L), times(0, 0, 7))) {
            String svg =
                    LineChart.ofPercentiles("latency", Map.of(HOSTILE, times)).svg();

            assertThat(texts(svg)).contains(HOSTILE);
            assertThat(svg).startsWith("<svg").doesNotContain("NaN", "Infinity", "\u221e");
        }
    }

    @Test
    void theAxesCoverEverySample() throws Exception {
        Distribution times =
                times(LongStream.range(0, 5000).map(i -> 23_000 + 90 * i).toArray());

        assertThat(texts(
                        LineChart.ofPercentiles("latency", Map.of("udp", times)).svg()))
                .containsSequence("0", "90", "99", "99.9", "99.99", "percentile")
                .containsSubsequence("10", "100", "microseconds");
    }

    @Test
    void aPlotOfSeveralRunsIsThatOfAllTheirSamples() {
        Distribution runs = Distribution.median(List.of(times(50, 50, 60), times(50, 50, 70), times(50, 50, 9000)));
        Distribution pooled = times(50, 50, 60, 50, 50, 70, 50, 50, 9000);

        assertThat(LineChart.ofPercentiles("latency", Map.of("udp", runs)).svg())
                .isEqualTo(LineChart.ofPercentiles("latency", Map.of("udp", pooled))
                        .svg());
    }

    @Test
    void thePlotsOfOnePageShareNoId() {
        List<LineChart> charts = List.of(overTime("heap"), overTime("threads"));

        String page = new HtmlReport("soak", List.of(), List.of(), List.of(), List.of(), charts).html();

        assertThat(Pattern.compile(" id=\"(clipPath[^\"]*)")
                        .matcher(page)
                        .results()
                        .map(id -> id.group(1)))
                .isNotEmpty()
                .doesNotHaveDuplicates();
    }

    @Test
    void plotsNeedNoFontAndAreTheSameInAnyLocale(@TempDir Path directory) throws Exception {
        Path output = directory.resolve("plots");
        Path classes = directory.resolve("classes");
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Djava.awt.headless=true",
                        "-Duser.language=de",
                        "-Xlog:class+load:file=" + classes.getFileName(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        HtmlReportTest.class.getName())
                .directory(directory.toFile())
                .redirectOutput(output.toFile())
                .start();

        assertThat(jvm.waitFor()).isZero();
        assertThat(output).content().isEqualTo(bothKindsOfPlot());
        // SunFontManager finds the installed fonts, and throws if there are none.
        assertThat(Files.readAllLines(classes).stream()
                        .filter(line -> line.contains(" sun.font.SunFontManager ")
                                || line.contains(" org.jfree.chart.JFreeChart ")))
                .singleElement()
                .asString()
                .contains("JFreeChart");
    }

    public static void main(String[] args) {
        System.out.print(bothKindsOfPlot());
    }

    private static String bothKindsOfPlot() {
        return LineChart.ofPercentiles("latency", Map.of("udp", times(5, 50, 500)))
                        .svg()
                + overTime("heap").svg();
    }

    private static LineChart overTime(String name) {
        return LineChart.overTime(name, "MiB", List.of(new LineChart.Point(1, 0.5), new LineChart.Point(2, 1.5)));
    }

    private static List<String> texts(String svg) throws Exception {
        NodeList texts = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(svg)))
                .getElementsByTagName("text");
        return IntStream.range(0, texts.getLength())
                .mapToObj(i -> texts.item(i).getTextContent())
                .toList();
    }

    private static Distribution times(long... valuesNs) {
        Histogram histogram = new Histogram(3);
        for (long valueNs : valuesNs) {
            histogram.recordValue(valueNs);
        }
        return Distribution.of(histogram, TimeUnit.MICROSECONDS);
    }
}
