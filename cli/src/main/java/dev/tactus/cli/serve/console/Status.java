package dev.tactus.cli.serve.console;

import dev.tactus.cli.match.Census;
import dev.tactus.cli.output.Line;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.Table;
import dev.tactus.cli.output.Text;
import dev.tactus.match.Laggard;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints rooms and their members. People get the members only of a single room. */
final class Status {
    private Status() {}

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
        List<RoomRow> rows = rooms.stream().map(Census::of).map(Status::row).toList();
        output.event(Line.of("status").with("rooms", rows));

        Table table = new Table("room", "phase", "tick", "rate", "players", "spectators", "behind ms");
        rows.forEach(row -> table.row(
                row.room(), row.phase(), row.tick(), row.tickRate(), row.players(), row.spectators(), row.behindMs()));
        output.say(table);
        if (rows.size() == 1 && !rows.get(0).members().isEmpty()) {
            output.say("");
            output.say(members(rows.get(0).members()));
        }
        if (rows.size() == 1 && !rows.get(0).absent().isEmpty()) {
            Table absent = new Table("away", "name", "key");
            rows.get(0).absent().forEach(row -> absent.row(row.player(), row.name(), row.fingerprint()));
            output.say("");
            output.say(absent);
        }
    }

    private static Table members(List<MemberRow> rows) {
        Table table = new Table("player", "name", "key", "round trip ms", "lag");
        for (MemberRow row : rows) {
            table.row(
                    row.player() < 0 ? "-" : row.player(),
                    row.name(),
                    row.fingerprint(),
                    Text.decimal(row.roundTripMs(), 1),
                    row.lagCause() == null ? "none" : row.behindMs() + " ms (" + row.lagCause() + ")");
        }
        return table;
    }

    private static RoomRow row(Census census) {
        Room room = census.room();
        return new RoomRow(
                room.name(),
                Text.word(room.phase()),
                room.tick(),
                room.tickRate(),
                census.players(),
                census.spectators(),
                room.behindNs() / 1_000_000,
                census.members().stream().map(Status::row).toList(),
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
                lag == null ? null : Text.word(lag.cause()),
                lag == null ? 0 : (int) (lag.behindNs() / 1_000_000));
    }
}
