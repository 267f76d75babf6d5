package dev.tactus.cli.serve.console;

import dev.tactus.cli.match.RoomOccupancy;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.TextTable;
import dev.tactus.match.Laggard;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints the console's {@code status}. The table lists members only for a single room, and the JSON always does. */
final class StatusPrinter {
    private StatusPrinter() {}

    private record RoomRow(
            String room,
            String phase,
            long tick,
            int tickRate,
            long players,
            long spectators,
            long behindMs,
            List<MemberRow> members,
            List<AbsentRow> absent) {}

    private record AbsentRow(String name, int player, String fingerprint) {}

    private record MemberRow(
            String name,
            int player,
            String fingerprint,
            double roundTripMs,
            @Nullable String lagCause,
            int behindMs) {}

    static void print(List<Room> rooms, Output output) {
        List<RoomRow> rows =
                rooms.stream().map(RoomOccupancy::of).map(StatusPrinter::row).toList();
        output.event(JsonEvent.of("status").with("rooms", rows));

        TextTable table = new TextTable("room", "phase", "tick", "rate", "players", "spectators", "behind ms");
        rows.forEach(row -> table.row(
                row.room(), row.phase(), row.tick(), row.tickRate(), row.players(), row.spectators(), row.behindMs()));
        output.say(table);
        if (rows.size() == 1 && !rows.get(0).members().isEmpty()) {
            output.say("");
            output.say(members(rows.get(0).members()));
        }
        if (rows.size() == 1 && !rows.get(0).absent().isEmpty()) {
            TextTable absent = new TextTable("away", "name", "key");
            rows.get(0).absent().forEach(row -> absent.row(row.player(), row.name(), row.fingerprint()));
            output.say("");
            output.say(absent);
        }
    }

    private static TextTable members(List<MemberRow> rows) {
        TextTable table = new TextTable("player", "name", "key", "round trip ms", "lag");
        for (MemberRow row : rows) {
            table.row(
                    row.player() < 0 ? "-" : row.player(),
                    row.name(),
                    row.fingerprint(),
                    Formats.decimal(row.roundTripMs(), 1),
                    row.lagCause() == null ? "none" : row.behindMs() + " ms (" + row.lagCause() + ")");
        }
        return table;
    }

    private static RoomRow row(RoomOccupancy occupancy) {
        Room room = occupancy.room();
        return new RoomRow(
                room.name(),
                Formats.word(room.phase()),
                room.tick(),
                room.tickRate(),
                occupancy.players(),
                occupancy.spectators(),
                room.behindNs() / 1_000_000,
                occupancy.members().stream().map(StatusPrinter::row).toList(),
                room.absentPlayers().stream()
                        .map(away -> new AbsentRow(away.name(), away.player(), away.fingerprint()))
                        .toList());
    }

    private static MemberRow row(Member member) {
        Laggard lag = member.lag();
        return new MemberRow(
                member.name(),
                member.player(),
                member.fingerprint(),
                member.roundTripNs() / 1e6,
                lag == null ? null : Formats.word(lag.cause()),
                lag == null ? 0 : (int) (lag.behindNs() / 1_000_000));
    }
}
