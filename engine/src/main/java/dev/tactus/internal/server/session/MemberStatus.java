package dev.tactus.internal.server.session;

import dev.tactus.internal.server.seat.Seat;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.internal.wire.PlayerLag;
import dev.tactus.match.Client;
import dev.tactus.match.Laggard;
import dev.tactus.match.Member;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** What the host can read of one player or spectator. The network thread keeps it up to date. */
@ThreadSafe
final class MemberStatus {
    private record View(
            int player,
            String name,
            String fingerprint,
            DirectBuffer data,
            boolean isReady,
            long roundTripNs,
            @Nullable Laggard lag)
            implements Member {
        @Override
        public byte[] joinData() {
            byte[] copy = new byte[data.capacity()];
            data.getBytes(0, copy);
            return copy;
        }
    }

    private final int player;
    private final String name;
    private final String fingerprint;
    private volatile DirectBuffer joinData;
    private volatile boolean ready;
    private volatile long roundTripNs;
    private volatile int behindMs;
    private volatile Laggard.Cause cause = Laggard.Cause.LINK;

    MemberStatus(Seat seat) {
        player = seat.isSpectator() ? Client.NO_PLAYER : seat.player();
        name = seat.name();
        fingerprint = seat.fingerprint();
        joinData = seat.joinData();
        ready = seat.isReady();
    }

    /** Shows what the seat's player has set in the lobby. */
    void setChoice(Seat seat) {
        joinData = seat.joinData();
        ready = seat.isReady();
    }

    int player() {
        return player;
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
                player,
                name,
                fingerprint,
                joinData,
                ready,
                roundTripNs,
                lagMs == 0 ? null : new PlayerLag(player, cause, lagMs));
    }
}
