package dev.tactus.internal.server.seat;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The latest clients that were sent away from rooms which have closed. One that missed its goodbye comes back by itself,
 * and would open the room again. Entries need no expiry, since whoever joins on purpose does so as a new instance.
 */
public final class Dismissals {
    private record Client(String fingerprint, long instance) {}

    private static final int MAX_CLIENTS = 8192;

    private final Map<Client, Refusal> refusals = new LinkedHashMap<>();

    /** Takes over from a room that is about to send everybody away and close. */
    public void note(Seats seats) {
        for (int player = 0; player < seats.capacity(); player++) {
            Seat seat = seats.at(player);
            if (seat != null && seat.dismissal != null) {
                note(seat, seat.dismissal);
            }
        }
        for (Seat seat : seats.occupied()) {
            note(seat, Refusal.ROOM_CLOSED);
        }
    }

    public @Nullable Refusal of(Applicant applicant) {
        return refusals.get(new Client(applicant.fingerprint(), applicant.login().instance));
    }

    private void note(Seat seat, Refusal refusal) {
        refusals.put(new Client(seat.fingerprint, seat.instance), refusal);
        if (refusals.size() > MAX_CLIENTS) {
            refusals.remove(refusals.keySet().iterator().next());
        }
    }
}
