package dev.tactus.internal.server.session;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.seat.Seat;
import dev.tactus.internal.server.seat.SeatTable;
import java.util.stream.Collectors;

/** Words the refusals of applicants who cannot have a seat. */
final class SeatRefusals {
    private SeatRefusals() {}

    static Refusal of(SeatTable.Obstacle obstacle, Applicant applicant, SeatTable seats, Settings settings) {
        return switch (obstacle) {
            case REPLACED -> Refusal.REPLACED;
            case TOO_MANY_PLAYERS -> full(settings.get(Settings.MAX_PLAYERS), "player");
            case TOO_MANY_SPECTATORS -> full(settings.get(Settings.MAX_SPECTATORS), "spectator");
            case TOO_MANY_SEATS_OF_KEY ->
                new Refusal(
                        Reason.FULL,
                        "This world keeps no more seats for this client. Play under a name that has one, or have the host forget it: "
                                + seats.unclaimed(applicant.claims())
                                        .map(Seat::name)
                                        .collect(Collectors.joining(", ")) + ".");
            case NO_FREE_SEAT ->
                new Refusal(
                        Reason.FULL,
                        "This world has no seat for a new player: all " + seats.capacity()
                                + " are kept for those who have played in it.");
        };
    }

    private static Refusal full(int limit, String role) {
        return new Refusal(
                Reason.FULL, "The server is full: it takes " + limit + " " + role + (limit == 1 ? "." : "s."));
    }
}
