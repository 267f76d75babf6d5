package dev.tactus.internal.server.session;

import dev.tactus.internal.server.seat.Seat;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.internal.wire.PlayerLag;
import dev.tactus.match.Client;
import dev.tactus.match.Laggard;
import dev.tactus.match.Member;
import org.jspecify.annotations.Nullable;

/** What the host can read of one client. The network thread keeps it up to date. */
@ThreadSafe
final class MemberStatus {
    private record View(
            int player,
            String name,
            String fingerprint,
            long roundTripNs,
            @Nullable Laggard lag) implements Member {}

    private final int player;
    private final String name;
    private final String fingerprint;
    private volatile long roundTripNs;
    private volatile int behindMs;
    private volatile Laggard.Cause cause = Laggard.Cause.LINK;

    MemberStatus(Seat seat) {
        player = seat.isSpectator() ? Client.NO_PLAYER : seat.player();
        name = seat.name();
        fingerprint = seat.fingerprint();
    }

    /** How far the client lags, or 0 if it keeps up. */
    int behindMs() {
        return behindMs;
    }

    Laggard.Cause cause() {
        return cause;
    }

    void setRoundTrip(long valueNs) {
        roundTripNs = valueNs;
    }

    void setLag(Laggard.Cause why, int valueMs) {
        cause = why;
        behindMs = valueMs;
    }

    Member view() {
        int lagMs = behindMs;
        return new View(
                player, name, fingerprint, roundTripNs, lagMs == 0 ? null : new PlayerLag(player, cause, lagMs));
    }
}
