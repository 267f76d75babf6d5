package dev.tactus.internal.server.session;

import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.seat.Seat;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The clients that were last sent away, and why. A client that missed its goodbye reconnects, and is refused for the
 * same reason. Entries need no expiry, since a player who joins again does so with a new client, which has another
 * instance id.
 */
public final class Dismissals {
    private record Key(String fingerprint, long instance) {}

    private static final int MAX_CLIENTS = 8192;

    private final Map<Key, Refusal> refusals = new LinkedHashMap<>();

    public @Nullable Refusal of(Applicant applicant) {
        return refusals.get(new Key(applicant.fingerprint(), applicant.login().instance));
    }

    @Nullable
    Refusal of(Seat seat) {
        return refusals.get(new Key(seat.fingerprint(), seat.instance()));
    }

    void add(Seat seat, Refusal refusal) {
        refusals.put(new Key(seat.fingerprint(), seat.instance()), refusal);
        if (refusals.size() > MAX_CLIENTS) {
            refusals.remove(refusals.keySet().iterator().next());
        }
    }
}
