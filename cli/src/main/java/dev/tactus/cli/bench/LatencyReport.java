package dev.tactus.cli.bench;

import dev.tactus.bench.harness.FrameLoop;
import dev.tactus.bench.latency.LatencyBench.Row;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What {@code bench latency} shows to people: the table, its legend and a closing sentence. */
final class LatencyReport {
    private static final double FRAME_US = 1e6 / 60;

    private static final List<String> MEASURES = List.of(
            "latency       From when an input is due until its own player steps it. Much of it is waiting for a tick.",
            "overhead      The latency without that wait: what the network and the contender cost.",
            "idle          Whether a thread sleeps or spins while it waits.");

    private static final List<String> ROWS = List.of(
            "threading     Whether the network runs inline, on the game's thread, or on a background thread.",
            "p50, p99      Half of the inputs took no longer than p50, and 99 in 100 no longer than p99.",
            "CPU           Of one core, for the server and the players together.",
            "floor         Bare UDP, the least that this traffic can cost. Only Tactus encrypts and checks its state.",
            "default       Tactus as a game gets it, with no setting changed.");

    private LatencyReport() {}

    static TextTable table(List<Row> rows) {
        TextTable table = new TextTable(
                "contender",
                "idle",
                "threading",
                "latency p50",
                "p99",
                "overhead p50",
                "p99",
                "p99.9",
                "CPU",
                "valid",
                "note");
        for (Row row : rows) {
            table.row(
                    row.contender(),
                    row.idle(),
                    row.threading(),
                    Formats.decimal(row.latencyUs().p50(), 0),
                    Formats.decimal(row.latencyUs().p99(), 0),
                    Formats.decimal(row.overheadUs().p50(), 1),
                    Formats.decimal(row.overheadUs().p99(), 1),
                    Formats.decimal(row.overheadUs().p999(), 1),
                    Formats.decimal(row.cpuPercent(), 0) + "%",
                    BenchmarkSubcommand.yesOrNo(row.valid()),
                    note(row));
        }
        return table;
    }

    static TextTable tableWithFrames(List<Row> rows) {
        TextTable table = new TextTable("contender", "threading", "loop", "latency p50", "p99", "CPU", "valid", "note");
        for (Row row : rows) {
            table.row(
                    row.contender(),
                    row.threading(),
                    String.valueOf(row.loop()),
                    Formats.decimal(row.latencyUs().p50() / 1e3, 1),
                    Formats.decimal(row.latencyUs().p99() / 1e3, 1),
                    Formats.decimal(row.cpuPercent(), 0) + "%",
                    BenchmarkSubcommand.yesOrNo(row.valid()),
                    note(row));
        }
        return table;
    }

    /** The legend and the closing sentence, or nothing if there are no rows. */
    static List<String> explain(List<Row> rows) {
        if (rows.isEmpty()) {
            return List.of();
        }
        boolean frames = rows.get(0).fps() != null;
        List<String> lines = new ArrayList<>(frames ? FpsOption.legend() : MEASURES);
        lines.addAll(ROWS);
        lines.add("");
        lines.addAll(
                (frames ? compareLoops(rows) : compareWithFloor(rows)).lines().toList());
        return lines;
    }

    private static String compareWithFloor(List<Row> rows) {
        Optional<Row> usual = find(rows, LatencyReport::isDefault, null);
        Optional<Row> floor = find(rows, row -> isFloor(row) && row.idle().equals("sleep"), null);
        if (usual.isEmpty() || floor.isEmpty()) {
            return "Comparing the default with the floor takes valid rows of tactus:sleep:background and udp:sleep.";
        }
        double usualUs = usual.get().overheadUs().p50();
        double moreUs = usualUs - floor.get().overheadUs().p50();
        return "By default Tactus has " + Formats.decimal(usualUs, 0) + " us of overhead at p50. That is "
                + Formats.decimal(Math.abs(moreUs), 0) + " us " + (moreUs < 0 ? "under" : "over") + " the floor, or "
                + Formats.decimal(100 * Math.abs(moreUs) / FRAME_US, 1) + "% of a frame at 60 frames a second.";
    }

    private static String compareLoops(List<Row> rows) {
        Optional<Row> free = find(rows, LatencyReport::isDefault, FrameLoop.FREE_RUNNING);
        Optional<Row> paced = find(rows, LatencyReport::isDefault, FrameLoop.AWAIT_FRAME);
        if (free.isEmpty() || paced.isEmpty()) {
            return "Comparing the two loops takes valid rows of tactus:sleep:background.";
        }
        return "By default Tactus takes "
                + FpsOption.compare(
                        free.get().latencyUs().p50() / 1e3,
                        paced.get().latencyUs().p50() / 1e3)
                + ", at p50.\nThe difference depends on the round trip: `bench loss --fps "
                + free.get().fps()
                + "` averages over three.";
    }

    private static Optional<Row> find(List<Row> rows, Predicate<Row> wanted, @Nullable String loop) {
        return rows.stream()
                .filter(row -> row.valid() && wanted.test(row) && Objects.equals(row.loop(), loop))
                .findFirst();
    }

    private static String note(Row row) {
        if (isFloor(row)) {
            return "floor";
        }
        return isDefault(row) ? "default" : "";
    }

    private static boolean isFloor(Row row) {
        return row.contender().equals("udp");
    }

    private static boolean isDefault(Row row) {
        Settings usual = Settings.defaults();
        return row.contender().equals("tactus")
                && row.idle().equalsIgnoreCase(usual.get(Settings.IDLE).name())
                && row.threading()
                        .equalsIgnoreCase(usual.get(Settings.THREADING).name());
    }
}
