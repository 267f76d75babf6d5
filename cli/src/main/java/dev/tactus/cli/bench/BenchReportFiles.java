package dev.tactus.cli.bench;

import dev.tactus.bench.Distribution;
import dev.tactus.bench.report.HtmlReport;
import dev.tactus.bench.report.LineChart;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.internal.file.Disk;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The files that a benchmark can write. Those of an earlier run are replaced. */
final class BenchReportFiles {
    @Option(
            names = "--html",
            paramLabel = "FILE",
            description =
                    "Writes the table and the plots as one page that loads nothing. An existing file is " + "replaced.")
    private @Nullable Path html;

    @Option(
            names = "--svg",
            paramLabel = "DIR",
            description = "Writes each plot as a file of its own, and replaces files of the same names.")
    private @Nullable Path svg;

    @Option(
            names = "--hgrm",
            paramLabel = "DIR",
            description = "Writes each distribution in HdrHistogram's percentile format, in the unit that its field"
                    + " names, and replaces files of the same names.")
    private @Nullable Path hgrm;

    boolean isAsked() {
        return html != null || svg != null || hgrm != null;
    }

    /** Makes the directories, so that a place that cannot be written is refused before a long run. */
    void prepare(Invocation invocation) {
        if (html != null || svg != null) {
            // Plots are drawn through AWT, which would otherwise connect to the display, and fail if that has gone.
            System.setProperty("java.awt.headless", "true");
        }
        if (html != null) {
            Path file = invocation.resolve(html).toAbsolutePath();
            if (Files.isDirectory(file)) {
                throw new IllegalArgumentException("--html takes a file, and " + file + " is a directory.");
            }
            prepare(file.resolveSibling("."), "--html");
        }
        if (svg != null) {
            prepare(invocation.resolve(svg), "--svg");
        }
        if (hgrm != null) {
            prepare(invocation.resolve(hgrm), "--hgrm");
        }
    }

    /**
     * Writes what was asked for.
     *
     * @param name of the benchmark, with which the files in a directory begin
     * @param distributions by field, and then by row
     */
    void write(
            String name,
            HtmlReport report,
            Map<String, Map<String, Distribution>> distributions,
            Invocation invocation) {
        if (html != null) {
            write(invocation.resolve(html), report.html(), invocation);
        }
        if (svg != null) {
            for (LineChart chart : report.charts()) {
                write(invocation.resolve(svg).resolve(fileName(name, chart.name()) + ".svg"), chart.svg(), invocation);
            }
        }
        if (hgrm != null) {
            Path directory = invocation.resolve(hgrm);
            distributions.forEach((field, rows) -> rows.forEach((label, times) ->
                    write(directory.resolve(fileName(name, field, label) + ".hgrm"), percentiles(times), invocation)));
        }
        if ((svg != null && report.charts().isEmpty()) || (hgrm != null && distributions.isEmpty())) {
            invocation
                    .output()
                    .problem("This run measured no distribution, so there is no plot or histogram to write.");
        }
    }

    private static void prepare(Path directory, String option) {
        Path place = directory.toAbsolutePath().normalize();
        try {
            Files.delete(Files.createTempFile(Files.createDirectories(place), ".tactus", null));
        } catch (IOException e) {
            String cause = Files.isRegularFile(place)
                    ? place + " is a file, and not a directory."
                    : Disk.failure("write in", place, e).getMessage();
            throw new IllegalArgumentException(option + ": " + cause, e);
        }
    }

    private static void write(Path file, String text, Invocation invocation) {
        try {
            Files.writeString(file, text);
        } catch (IOException e) {
            throw Disk.failure("write", file, e);
        }
        invocation.output().event(JsonEvent.of("written").with("file", file.toString()), "Wrote " + file);
    }

    private static String percentiles(Distribution times) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        times.histogramNs().outputPercentileDistribution(new PrintStream(text, true, StandardCharsets.UTF_8), (double)
                times.unit().toNanos(1));
        return text.toString(StandardCharsets.UTF_8);
    }

    private static String fileName(String... parts) {
        return String.join("-", parts).replaceAll("[^A-Za-z0-9.]+", "-").replaceAll("-$", "");
    }
}
