package dev.tactus.cli.serve;

import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.internal.monitor.RoomOccupancy;
import dev.tactus.match.Laggard;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The console's {@code status} as JSON, which lists the members of every room. */
final class StatusEvent {
    private StatusEvent() {}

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

    static JsonEvent of(List<Room> rooms) {
        return JsonEvent.of("status")
                .with(
                        "rooms",
                        rooms.stream()
                                .map(RoomOccupancy::of)
                                .map(StatusEvent::row)
                                .toList());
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
                occupancy.members().stream().map(StatusEvent::row).toList(),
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
