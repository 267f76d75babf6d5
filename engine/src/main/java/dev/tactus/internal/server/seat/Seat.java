package dev.tactus.internal.server.seat;

import dev.tactus.internal.wire.DesyncLimit;
import dev.tactus.internal.wire.Lag;
import dev.tactus.match.Client;
import dev.tactus.match.Laggard;
import dev.tactus.match.Member;
import org.jspecify.annotations.Nullable;

/** The place of one key in a room. A player's is remembered after they leave; a spectator's has no index. */
public final class Seat {
    private record Occupant(
            int player,
            String name,
            String fingerprint,
            long roundTripNs,
            @Nullable Laggard lag) implements Member {}

    /** As the wire has it. The host sees {@link Client#NO_PLAYER}. */
    static final int SPECTATOR = -1;

    final int player;
    final String fingerprint;

    /** The client that has the seat, or had it last. */
    long instance;

    /** Counts up whenever a seat of the room gets another instance. It is 0 until a loaded seat is claimed. */
    long tenure;

    byte[] joinData = new byte[0];

    /** Null during an outage, and after leaving. */
    @Nullable
    Attendance attendance;

    /** Why that instance was sent away, to tell it again should it have missed the goodbye. */
    @Nullable
    Refusal dismissal;

    /** From admission to leaving, outages included. */
    boolean occupied;

    long heardNs;
    int overruns;
    DesyncLimit desyncs = new DesyncLimit();
    long desyncTick = -1;

    // The host reads these from its own thread.
    volatile String name = "";
    volatile long roundTripNs;
    volatile int behindMs;
    volatile Laggard.Cause lagCause = Laggard.Cause.LINK;

    Seat(int player, String fingerprint) {
        this.player = player;
        this.fingerprint = fingerprint;
    }

    boolean isSpectator() {
        return player == SPECTATOR;
    }

    boolean isAbsent() {
        return !occupied;
    }

    /** Sends what there is to send, now. It returns false if the seat has no connection. */
    public boolean serve(long nowNs) {
        Attendance current = attendance;
        if (current != null) {
            current.connection().serve(nowNs);
        }
        return current != null;
    }

    Member member() {
        int lagMs = behindMs;
        int index = isSpectator() ? Client.NO_PLAYER : player;
        return new Occupant(index, name, fingerprint, roundTripNs, lagMs == 0 ? null : new Lag(index, lagCause, lagMs));
    }
}
