package dev.tactus.internal.server.session;

import dev.tactus.internal.server.connection.Connection;
import dev.tactus.internal.server.seat.Seat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What one client's players have set in a lobby, until it takes effect. Only each player's latest choice counts, and a
 * client's are applied every 100 ms at most. Other join data must first pass the game's check and then the host's.
 */
final class PendingChoices {
    /** Puts a player's choice into effect. */
    interface Target {
        void choose(int local, boolean ready, DirectBuffer joinData);
    }

    private record Choice(boolean ready, DirectBuffer joinData) {}

    private static final long GAP_NS = 100_000_000;

    private final Map<Integer, Choice> latest = new HashMap<>();
    private final List<Seat> seats;
    private final Applicant applicant;
    private final InputFilter filter;
    private final ChangeCheck check;
    private final Target target;

    /** The change whose verdict is awaited. */
    private @Nullable Applicant asked;

    private long askedNs;
    private long nextNs = Long.MIN_VALUE;

    PendingChoices(List<Seat> seats, Applicant applicant, InputFilter filter, ChangeCheck check, Target target) {
        this.seats = seats;
        this.applicant = applicant;
        this.filter = filter;
        this.check = check;
        this.target = target;
    }

    boolean isEmpty() {
        return latest.isEmpty() && asked == null;
    }

    void add(int local, boolean ready, DirectBuffer joinData, long nowNs) {
        Seat seat = seats.get(local);
        if (asked == null && ready == seat.isReady() && joinData.equals(seat.joinData())) {
            latest.remove(local);
        } else {
            latest.put(local, new Choice(ready, joinData));
            applyIfDue(nowNs);
        }
    }

    /** Drops what is waiting, since the match has begun or the client has left. */
    void clear() {
        latest.clear();
        asked = null;
    }

    void applyIfDue(long nowNs) {
        if (asked != null && nowNs - askedNs >= Connection.ADMISSION_NS) {
            asked = null;
            check.abandonOverdue(nowNs);
        }
        if (latest.isEmpty() || asked != null || nowNs < nextNs) {
            return;
        }
        nextNs = nowNs + GAP_NS;
        List<DirectBuffer> current = seats.stream().map(Seat::joinData).toList();
        List<DirectBuffer> wanted = new ArrayList<>(current);
        latest.forEach((local, choice) -> {
            target.choose(local, choice.ready(), current.get(local));
            if (!choice.joinData().equals(current.get(local)) && filter.acceptsJoin(choice.joinData())) {
                wanted.set(local, choice.joinData());
            }
        });
        latest.clear();
        if (!wanted.equals(current)) {
            Applicant change = applicant.changing(List.copyOf(wanted));
            asked = change;
            askedNs = nowNs;
            check.ask(change, allowed -> onVerdict(change, allowed), nowNs);
        }
    }

    private void onVerdict(Applicant change, boolean allowed) {
        if (change.equals(asked)) {
            asked = null;
            for (int local = 0; allowed && local < seats.size(); local++) {
                target.choose(local, seats.get(local).isReady(), change.data().get(local));
            }
        }
    }
}
