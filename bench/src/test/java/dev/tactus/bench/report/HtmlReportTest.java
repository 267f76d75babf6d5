package dev.tactus.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.bench.Distribution;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import javax.xml.parsers.DocumentBuilderFactory;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class HtmlReportTest {
    private static final String HOSTILE = "</title></pre><script>'\"&amp;";

    @Test
    void textStaysTextEverywhereOnThePage() {
        List<String> lines = List.of(HOSTILE);
        LineChart chart = LineChart.ofPercentiles(HOSTILE, Map.of(HOSTILE + "2", times(5, 50)));

        String page = new HtmlReport(HOSTILE, lines, List.of(lines, lines), lines, lines, List.of(chart)).html();

        assertThat(page).doesNotContain("<script", "&amp;").contains("&#60;script&#62;", "<svg");
    }

    @Test
    void aPlotIsWellFormedWhateverItsLabelsAndValues() throws Exception {
        for (Distribution times : List.of(times(0), times(1000), times(1, 1_000_000_000_000L), times(0, 0, 7))) {
            String svg = LineChart.ofPercentiles("latency", Map.of(HOSTILE + "\0\uD800", times))
                    .svg();

            Document parsed = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(new InputSource(new StringReader(svg)));

            assertThat(parsed.getElementsByTagName("polyline").item(0).getTextContent())
                    .startsWith(HOSTILE);
            assertThat(svg).doesNotContain("NaN", "Infinity");
        }
    }

    @Test
    void axesEndOnRoundNumbersAroundTheValues() {
        assertThat(Axis.logarithmic("", 23, 480).marks())
                .map(Axis.Mark::text)
                .containsExactly("20", "50", "100", "200", "500");
        assertThat(Axis.linear("", 47).marks()).map(Axis.Mark::text).containsExactly("0", "10", "20", "30", "40", "50");
        assertThat(Axis.percentiles(5000).marks()).map(Axis.Mark::text).endsWith("99", "99.9", "99.99");
        assertThat(Axis.percentiles(5000).share(100)).isEqualTo(0.5);
    }

    private static Distribution times(long... valuesNs) {
        Histogram histogram = new Histogram(3);
        for (long valueNs : valuesNs) {
            histogram.recordValue(valueNs);
        }
        return Distribution.of(histogram, TimeUnit.MICROSECONDS);
    }
}
