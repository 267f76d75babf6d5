package dev.tactus.internal.server.seat;

import dev.tactus.game.Reason;
import dev.tactus.internal.file.SeatKey;
import dev.tactus.internal.replica.Roster;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.match.Match;
import dev.tactus.internal.signal.Hub;
import dev.tactus.internal.wire.Terms;
import dev.tactus.match.Counter;
import dev.tactus.match.Member;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A room's clients on the network thread: seats them, keeps them on the current match, and sees them off. */
public final class Seating {
    private static final long SWEEP_NS = 10_000_000;

    private final LagWatch lagWatch = new LagWatch();
    private final Context context;
    private final Seats seats;
    private final Hub signals;
    private final Runnable wakeRoom;
    private final ObjLongConsumer<Member> onDesync;
    private Match match;
    private SnapshotDesk snapshots;
    private long sweptNs = -SWEEP_NS;

    /** Begins with the room's first match. */
    public Seating(Context context, Match match, Hub signals, Runnable wakeRoom, ObjLongConsumer<Member> onDesync) {
        this.context = context;
        this.match = match;
        this.signals = signals;
        this.wakeRoom = wakeRoom;
        this.onDesync = onDesync;
        seats = new Seats(context, match.terms().maxSeats(), this::onForgotten);
        snapshots = new SnapshotDesk(context, match.copy());
    }

    /** Remembers the seats of a loaded world. */
    public void restore(Roster roster, Map<Integer, SeatKey> keys) {
        seats.restore(roster, keys);
    }

    /** Moves everybody on to a later match. Its world knows nothing of absent players, so their seats go. */
    public void follow(Match next) {
        match = next;
        snapshots = new SnapshotDesk(context, next.copy());
        for (int player = 0; player < seats.capacity(); player++) {
            seats.forget(player);
        }
        for (Seat seat : seats.occupied()) {
            if (seat.attendance != null) {
                seat.attendance.connection().wake();
            }
        }
    }

    public Seats seats() {
        return seats;
    }

    /** Whether somebody waits for the place of a snapshot's transfer. */
    public boolean isQueueing() {
        return snapshots.isQueueing();
    }

    public void admit(Connection connection, Applicant applicant, long nowNs) {
        boolean sameClient = seats.isHeldBy(applicant);
        Seat seat = seats.occupy(applicant);
        if (sameClient) {
            context.count(Counter.RECONNECTS);
        } else if (!seat.isSpectator()) {
            match.presence().clear(seat.player, nowNs);
        }
        if (seat.attendance != null && sameClient) {
            seat.attendance.connection().close();
        } else if (seat.attendance != null) {
            seat.attendance.connection().part(Refusal.REPLACED, nowNs);
        }
        seat.heardNs = nowNs;
        seat.attendance = new Attendance(context, this, seat, connection, applicant.login());
    }

    public void expel(Predicate<Member> whom, Refusal refusal, long nowNs) {
        for (Seat seat : seats.occupied()) {
            if (whom.test(seat.member())) {
                leave(seat, refusal.reason(), refusal, nowNs);
            }
        }
    }

    /** Looks after timeouts, transfers and lag. It returns false, and does nothing, if the last sweep was just now. */
    public boolean sweep(long nowNs) {
        if (nowNs - sweptNs < SWEEP_NS) {
            return false;
        }
        sweptNs = nowNs;
        Terms terms = match.terms();
        for (Seat seat : seats.occupied()) {
            long silenceNs = nowNs - seat.heardNs;
            if (silenceNs >= terms.seatTimeoutNs()) {
                leave(seat, Reason.TIMEOUT, null, nowNs);
            } else if (silenceNs >= terms.heldTimeoutNs() && !seat.isSpectator()) {
                match.presence().clear(seat.player, nowNs);
            }
        }
        snapshots.sweep(nowNs);
        lagWatch.update(seats.occupied(), match.tickRate(), nowNs);
        return true;
    }

    Match match() {
        return match;
    }

    /** Those of the current match. */
    SnapshotDesk snapshots() {
        return snapshots;
    }

    Hub signals() {
        return signals;
    }

    /** Gives the room a turn before the network thread sleeps. */
    void wakeRoom() {
        wakeRoom.run();
    }

    /** Vacates a seat. With a refusal the client is told why, and is told again if it comes back by itself. */
    void leave(Seat seat, Reason reason, @Nullable Refusal refusal, long nowNs) {
        if (seat.attendance != null) {
            seat.attendance.connection().part(refusal, nowNs);
        }
        seat.dismissal = refusal;
        seats.vacate(seat);
        if (!seat.isSpectator()) {
            match.presence().leave(seat.player, reason, nowNs);
        }
    }

    void onDesync(Seat seat, long tick) {
        onDesync.accept(seat.member(), tick);
    }

    private void onForgotten(Seat seat) {
        match.presence().forget(seat.player, sweptNs);
    }
}
