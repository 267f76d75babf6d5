package dev.tactus.internal.console;

import dev.tactus.internal.monitor.RoomOccupancy;
import dev.tactus.internal.text.Columns;
import dev.tactus.internal.text.Phrases;
import dev.tactus.match.Laggard;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The console's answer to {@code status}. It lists members only for a single room. */
public final class StatusTables {
    private StatusTables() {}

    /** The lines about these rooms. */
    public static List<String> of(List<Room> rooms) {
        List<RoomOccupancy> read = rooms.stream().map(RoomOccupancy::of).toList();
        List<String> lines = new ArrayList<>();
        add(
                lines,
                row("room", "phase", "tick", "rate", "players", "spectators", "behind ms"),
                read.stream().map(StatusTables::roomRow));
        if (read.size() == 1) {
            add(
                    lines,
                    row("player", "name", "key", "round trip ms", "lag"),
                    read.get(0).members().stream().map(StatusTables::memberRow));
            add(
                    lines,
                    row("away", "name", "key"),
                    rooms.get(0).absentPlayers().stream()
                            .map(away -> row(away.player(), away.name(), away.fingerprint())));
        }
        return List.copyOf(lines);
    }

    /** Adds a table after a blank line, unless it has no rows. */
    private static void add(List<String> lines, List<String> headings, Stream<List<String>> body) {
        List<List<String>> rows = Stream.concat(Stream.of(headings), body).toList();
        if (rows.size() > 1) {
            if (!lines.isEmpty()) {
                lines.add("");
            }
            lines.addAll(Columns.align(rows, 1));
        }
    }

    private static List<String> roomRow(RoomOccupancy occupancy) {
        Room room = occupancy.room();
        return row(
                room.name(),
                Phrases.word(room.phase()),
                room.tick(),
                room.tickRate(),
                occupancy.players(),
                occupancy.spectators(),
                room.behindNs() / 1_000_000);
    }

    private static List<String> memberRow(Member member) {
        Laggard lag = member.lag();
        return row(
                member.player() < 0 ? "-" : member.player(),
                member.name(),
                member.fingerprint(),
                Phrases.decimal(member.roundTripNs() / 1e6, 1),
                lag == null ? "none" : lag.behindNs() / 1_000_000 + " ms (" + Phrases.word(lag.cause()) + ")");
    }

    private static List<String> row(Object... cells) {
        return Stream.of(cells).map(cell -> Phrases.printable(cell.toString())).toList();
    }
}
