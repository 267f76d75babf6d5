package dev.tactus.internal.server.seat;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.file.SeatKey;
import dev.tactus.internal.replica.Roster;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.wire.DesyncLimit;
import dev.tactus.match.Member;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The seats of a room, by key and by player index. One key can play and watch at the same time. */
public final class Seats {
    private final Map<String, Seat> players = new HashMap<>();
    private final Map<String, Seat> spectators = new HashMap<>();
    private final @Nullable Seat[] byIndex;
    private final int maxPlayers;
    private final int maxSpectators;
    private final Consumer<Seat> onForgotten;
    private volatile Seat[] occupied = new Seat[0];
    private long tenures;

    Seats(Context context, int capacity, Consumer<Seat> onForgotten) {
        this.onForgotten = onForgotten;
        maxPlayers = context.get(Settings.MAX_PLAYERS);
        maxSpectators = context.get(Settings.MAX_SPECTATORS);
        byIndex = new Seat[capacity];
    }

    /** Remembers the seats of a loaded world. One without a key is nobody's, and waits to be given up. */
    void restore(Roster roster, Map<Integer, SeatKey> keys) {
        for (int player = 0; player < byIndex.length; player++) {
            if (roster.isKnown(player)) {
                SeatKey key = keys.get(player);
                Seat seat = new Seat(
                        player,
                        key == null || players.containsKey(key.fingerprint()) ? "nobody " + player : key.fingerprint());
                // Only the order matters: all lie before this server's time, and those who were present come last.
                seat.heardNs =
                        key == null ? Long.MIN_VALUE : roster.isPresent(player) ? -1 : Long.MIN_VALUE / 2 + key.tick();
                byIndex[player] = seat;
                players.put(seat.fingerprint, seat);
            }
        }
    }

    public int capacity() {
        return byIndex.length;
    }

    /** The occupied seats. The array is replaced and never changed, so seats may come and go during a loop over it. */
    public Seat[] occupied() {
        return occupied;
    }

    /** For any thread. */
    public List<Member> members() {
        return Arrays.stream(occupied).map(Seat::member).toList();
    }

    @Nullable
    Seat at(int player) {
        return player >= 0 && player < byIndex.length ? byIndex[player] : null;
    }

    /** Whether this very client was admitted before and has not left. */
    public boolean isHeldBy(Applicant applicant) {
        Seat seat = find(applicant);
        return seat != null && seat.occupied && seat.instance == applicant.login().instance;
    }

    /** Whether admitting this applicant adds nobody, since their key has a seat that is occupied. */
    public boolean isOccupiedBy(Applicant applicant) {
        Seat seat = find(applicant);
        return seat != null && seat.occupied;
    }

    public @Nullable Refusal examine(Applicant applicant) {
        Seat seat = find(applicant);
        if (seat != null
                && seat.tenure != 0
                && seat.instance != applicant.login().instance
                && applicant.login().returning) {
            return Refusal.REPLACED;
        }
        if (seat != null && seat.instance == applicant.login().instance && seat.dismissal != null) {
            return seat.dismissal;
        }
        if (seat != null && seat.occupied) {
            return null;
        }
        if (applicant.isSpectator()) {
            return spectators.size() < maxSpectators ? null : full(maxSpectators, "spectator");
        }
        return occupied.length - spectators.size() < maxPlayers ? null : full(maxPlayers, "player");
    }

    /** The seat of an applicant who passed {@link #examine}, now occupied by them. */
    Seat occupy(Applicant applicant) {
        Seat seat = find(applicant);
        if (seat == null) {
            seat = new Seat(applicant.isSpectator() ? Seat.SPECTATOR : freeIndex(), applicant.fingerprint());
            (seat.isSpectator() ? spectators : players).put(seat.fingerprint, seat);
            if (!seat.isSpectator()) {
                byIndex[seat.player] = seat;
            }
        }
        if (seat.tenure == 0 || seat.instance != applicant.login().instance) {
            seat.instance = applicant.login().instance;
            seat.tenure = ++tenures;
            seat.overruns = 0;
            seat.desyncs = new DesyncLimit();
        }
        seat.dismissal = null;
        if (!seat.occupied) {
            seat.occupied = true;
            seat.name = applicant.name();
            seat.joinData = applicant.joinData();
            Seat[] grown = Arrays.copyOf(occupied, occupied.length + 1);
            grown[grown.length - 1] = seat;
            occupied = grown;
        }
        return seat;
    }

    void vacate(Seat seat) {
        seat.occupied = false;
        occupied = Arrays.stream(occupied).filter(other -> other != seat).toArray(Seat[]::new);
        if (seat.isSpectator()) {
            spectators.remove(seat.fingerprint);
        }
    }

    /** Gives up a player's seat, unless it is occupied. */
    public void forget(int player) {
        Seat seat = at(player);
        if (seat != null && !seat.occupied) {
            byIndex[player] = null;
            players.remove(seat.fingerprint);
            onForgotten.accept(seat);
        }
    }

    private @Nullable Seat find(Applicant applicant) {
        return (applicant.isSpectator() ? spectators : players).get(applicant.fingerprint());
    }

    /** The lowest unused index, or else that of the player who has been away longest. */
    private int freeIndex() {
        for (int player = 0; player < byIndex.length; player++) {
            if (byIndex[player] == null) {
                return player;
            }
        }
        int oldest = players.values().stream()
                .filter(Seat::isAbsent)
                .min(Comparator.<Seat>comparingLong(seat -> seat.heardNs).thenComparingInt(seat -> seat.player))
                .orElseThrow()
                .player;
        forget(oldest);
        return oldest;
    }

    private static Refusal full(int limit, String role) {
        return new Refusal(
                Reason.FULL, "The server is full: it takes " + limit + " " + role + (limit == 1 ? "." : "s."));
    }
}
