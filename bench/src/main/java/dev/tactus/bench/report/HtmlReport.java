package dev.tactus.bench.report;

import java.util.List;
import java.util.regex.Pattern;
import org.owasp.encoder.Encode;

/**
 * One run as a page that loads nothing and runs no script.
 *
 * @param preamble the command, the machine and the conditions
 * @param table its first row has the headings
 * @param conclusion lines that follow from the table
 * @param problems why rows are invalid
 */
public record HtmlReport(
        String title,
        List<String> preamble,
        List<List<String>> table,
        List<String> conclusion,
        List<String> problems,
        List<LineChart> charts) {
    private static final Pattern NUMBER = Pattern.compile("[-+]?[0-9.]*%?");
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <style>
            body { font: 15px/1.45 sans-serif; color: #222; background: #fff; max-width: 980px; margin: 2em auto; padding: 0 1em }
            p { margin: .3em 0; overflow-wrap: anywhere }
            pre { white-space: pre-wrap }
            table { border-collapse: collapse; margin: 1.2em 0; display: block; overflow-x: auto }
            th, td { padding: .25em .7em; border-bottom: 1px solid #ddd; text-align: left }
            .number { text-align: right; font-variant-numeric: tabular-nums }
            .problem { color: #b00020 }
            svg { display: block; max-width: 100%; height: auto; margin: 1.5em 0 }
            </style>
            """;

    /** The whole page. */
    public String html() {
        StringBuilder page = new StringBuilder(HEAD);
        page.append(element("title", "", title)).append(element("h1", "", title));
        preamble.forEach(line -> page.append(element("p", "", line)));
        page.append("<table>\n");
        for (int row = 0; row < table.size(); row++) {
            page.append("<tr>");
            for (int column = 0; column < table.get(row).size(); column++) {
                page.append(element(
                        row == 0 ? "th" : "td",
                        isNumeric(column) ? "number" : "",
                        table.get(row).get(column)));
            }
            page.append("</tr>\n");
        }
        page.append("</table>\n");
        if (!conclusion.isEmpty()) {
            page.append("<pre>");
            conclusion.forEach(line -> page.append(Encode.forHtml(line)).append('\n'));
            page.append("</pre>\n");
        }
        problems.forEach(problem -> page.append(element("p", "problem", problem)));
        charts.forEach(chart -> page.append(chart.svg()));
        return page.append("</html>\n").toString();
    }

    private boolean isNumeric(int column) {
        return table.stream().skip(1).map(row -> row.get(column)).allMatch(NUMBER.asMatchPredicate());
    }

    private static String element(String tag, String style, String text) {
        String attribute = style.isEmpty() ? "" : " class=\"" + style + "\"";
        return "<" + tag + attribute + ">" + Encode.forHtml(text) + "</" + tag + ">\n";
    }
}
