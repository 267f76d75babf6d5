package dev.tactus.internal.server.seat;

import dev.tactus.internal.file.SeatKey;
import dev.tactus.internal.replica.Roster;
import dev.tactus.internal.server.takeover.Membership;
import dev.tactus.internal.server.takeover.SeatImage;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The seats of a room, by key and by player index. One key can play and watch at the same time. */
public final class SeatTable {
    /** Why a claim cannot be met. */
    public enum Obstacle {
        /** The client is reconnecting, but another client with its key has taken the seat since. */
        REPLACED,
        TOO_MANY_PLAYERS,
        TOO_MANY_SPECTATORS,
        /** Every seat belongs to a player who is present, or who must not be forgotten. */
        NO_FREE_SEAT,
        /** The key has all the seats that one may have, and none of them may be given up for a new name. */
        TOO_MANY_SEATS_OF_KEY
    }

    private record Holder(String fingerprint, String local) {
        static Holder of(Seat seat) {
            return new Holder(seat.fingerprint(), seat.local());
        }
    }

    /** Throwaway keys go before all others, and then whoever has been away longest. */
    private static final Comparator<Seat> FIRST_TO_GO =
            Comparator.comparing((Seat seat) -> !seat.isExpendable()).thenComparingLong(Seat::lastHeardNs);

    private final Map<Holder, Seat> players = new HashMap<>();
    private final Map<Holder, Seat> spectators = new HashMap<>();
    private final @Nullable Seat[] byIndex;
    private final int maxPlayers;
    private final int maxSpectators;
    private final int maxPerKey;
    private final IntConsumer onForgotten;
    private int presentPlayers;
    private long tenures;
    private boolean keepsAbsent;

    /** An empty table, which reports the index of each seat that it gives up. */
    public SeatTable(int capacity, int maxPlayers, int maxSpectators, int maxPerKey, IntConsumer onForgotten) {
        byIndex = new Seat[capacity];
        this.maxPlayers = maxPlayers;
        this.maxSpectators = maxSpectators;
        this.maxPerKey = maxPerKey;
        this.onForgotten = onForgotten;
    }

    /** Remembers the players of a loaded world, all as absent. */
    public void restore(Roster roster, Map<Integer, SeatKey> keys) {
        for (int player = 0; player < byIndex.length; player++) {
            if (!roster.isKnown(player)) {
                continue;
            }
            SeatKey key = keys.get(player);
            if (key == null || players.containsKey(new Holder(key.fingerprint(), key.local()))) {
                byIndex[player] = new Seat(player, "", "", true, roster.name(player), Long.MIN_VALUE);
            } else {
                // Negative times order these before all later leaves. Those who were present left last.
                long heardNs = roster.isPresent(player) ? -1 : Long.MIN_VALUE / 2 + key.tick();
                Seat seat =
                        new Seat(player, key.fingerprint(), key.local(), key.throwaway(), roster.name(player), heardNs);
                byIndex[player] = seat;
                players.put(Holder.of(seat), seat);
            }
        }
    }

    /** Fills an empty table with an earlier server's seats, and returns each beside its image. */
    public Map<SeatImage, Seat> restore(Membership members) {
        tenures = members.terms().tenures();
        keepsAbsent = members.terms().keepsAbsent();
        Map<SeatImage, Seat> restored = new LinkedHashMap<>();
        for (SeatImage image : members.seats().stream()
                .sorted(Comparator.comparingLong(SeatImage::lastHeardNs))
                .toList()) {
            Seat seat = new Seat(image, Long.MIN_VALUE / 2 + restored.size());
            restored.put(image, seat);
            if (!seat.fingerprint().isEmpty()) {
                (seat.isSpectator() ? spectators : players).put(Holder.of(seat), seat);
            }
            if (!seat.isSpectator()) {
                byIndex[seat.player()] = seat;
                presentPlayers += seat.isOccupied() ? 1 : 0;
            }
        }
        return restored;
    }

    /** The restored seats may be out of date, so each takes a returning client with its key until one has come. */
    public void doubtInstances() {
        Stream.concat(players.values().stream(), spectators.values().stream())
                .forEach(seat -> seat.setInstanceInDoubt(true));
    }

    /** The highest tenure so far. */
    public long tenures() {
        return tenures;
    }

    public boolean keepsAbsentPlayers() {
        return keepsAbsent;
    }

    /** The world is saved, so from now on only the seat of a throwaway key is given up to make way for a newcomer. */
    public void keepAbsentPlayers() {
        keepsAbsent = true;
    }

    public int capacity() {
        return byIndex.length;
    }

    /** The remembered seats whose players are away. */
    public List<Seat> absent() {
        return Arrays.stream(byIndex)
                .filter(Objects::nonNull)
                .filter(seat -> !seat.isOccupied())
                .toList();
    }

    /** Whether this very client was admitted before and has not left. */
    public boolean isHeldBy(SeatClaim claim) {
        Seat seat = find(claim);
        return seat != null && seat.isOccupied() && seat.instance() == claim.instance();
    }

    /** Whether admitting a client adds nobody, since its key has a seat that is occupied. */
    public boolean isOccupiedByKeyOf(SeatClaim claim) {
        Seat seat = find(claim);
        return seat != null && seat.isOccupied();
    }

    /**
     * What keeps one client's claims from all being met, or null if nothing does.
     *
     * @param leaving how many players make way for them, since an earlier client with the same key had them
     */
    public @Nullable Obstacle examine(List<SeatClaim> claims, int leaving) {
        SeatClaim first = claims.get(0);
        Seat seat = find(first);
        if (seat != null && seat.hasReplaced(first)) {
            return Obstacle.REPLACED;
        }
        if (first.spectator()) {
            return seat != null || spectators.size() < maxSpectators ? null : Obstacle.TOO_MANY_SPECTATORS;
        }
        List<Seat> own =
                claims.stream().map(this::find).filter(Objects::nonNull).toList();
        long entering = claims.size() - own.stream().filter(Seat::isOccupied).count();
        if (presentPlayers - leaving + entering > maxPlayers) {
            return Obstacle.TOO_MANY_PLAYERS;
        }
        if (unclaimed(claims).filter(this::canMakeWayForOwnKey).count() < surplus(claims)) {
            return Obstacle.TOO_MANY_SEATS_OF_KEY;
        }
        long free = Arrays.stream(byIndex)
                .filter(other -> other == null || (canMakeWay(other) && !own.contains(other)))
                .count();
        return free >= claims.size() - own.size() ? null : Obstacle.NO_FREE_SEAT;
    }

    /** Gives their seats to claims that have passed {@link #examine}, and returns them in the same order. */
    public List<Seat> occupy(List<SeatClaim> claims) {
        unclaimed(claims)
                .filter(this::canMakeWay)
                .sorted(FIRST_TO_GO)
                .limit(surplus(claims))
                .toList()
                .forEach(seat -> forget(seat.player()));
        // Those who have a seat go first, or a newcomer among them could be given it.
        claims.stream().filter(claim -> find(claim) != null).forEach(this::occupy);
        return claims.stream().map(this::occupy).toList();
    }

    private Seat occupy(SeatClaim claim) {
        Seat seat = find(claim);
        if (seat == null) {
            int player = claim.spectator() ? Seat.SPECTATOR : indexForNewcomer().orElseThrow();
            forget(player);
            seat = new Seat(player, claim.fingerprint(), claim.local(), claim.throwaway(), claim.name(), 0);
            (claim.spectator() ? spectators : players).put(Holder.of(seat), seat);
            if (!claim.spectator()) {
                byIndex[player] = seat;
            }
        }
        presentPlayers += seat.isSpectator() || seat.isOccupied() ? 0 : 1;
        seat.occupy(claim, ++tenures);
        return seat;
    }

    /** The seat's client has left, and was last heard at the given time. */
    public void vacate(Seat seat, long heardNs, boolean knownToWorld) {
        seat.vacate(heardNs, knownToWorld);
        if (seat.isSpectator()) {
            spectators.remove(Holder.of(seat));
        } else {
            presentPlayers--;
        }
    }

    /** The room has a new match, whose world knows no absent player. */
    public void onNewMatch() {
        absent().forEach(seat -> forget(seat.player()));
        players.values().forEach(Seat::onNewMatch);
    }

    /** Gives up a player's seat, unless it is occupied. */
    public void forget(int player) {
        Seat seat = player >= 0 && player < byIndex.length ? byIndex[player] : null;
        if (seat != null && !seat.isOccupied()) {
            byIndex[player] = null;
            players.remove(Holder.of(seat));
            onForgotten.accept(player);
        }
    }

    /** The players' seats that the key of these claims has, and that they do not ask for. */
    public Stream<Seat> unclaimed(List<SeatClaim> claims) {
        SeatClaim first = claims.get(0);
        return Arrays.stream(byIndex)
                .filter(Objects::nonNull)
                .filter(seat -> !first.spectator() && seat.fingerprint().equals(first.fingerprint()))
                .filter(seat -> claims.stream().noneMatch(claim -> claim.local().equals(seat.local())));
    }

    /** How many seats a key must give up for its new names. One that has more from an older save keeps that many. */
    private long surplus(List<SeatClaim> claims) {
        long added = claims.stream().filter(claim -> find(claim) == null).count();
        return Math.max(0, Math.min(added, unclaimed(claims).count() + claims.size() - maxPerKey));
    }

    /** An occupied seat counts too, since a client that takes over sends away those whom it does not bring. */
    private boolean canMakeWayForOwnKey(Seat seat) {
        return seat.isOccupied() ? seat.hasThrowawayKey() || !keepsAbsent : canMakeWay(seat);
    }

    private boolean canMakeWay(Seat seat) {
        return !seat.isOccupied() && (seat.isExpendable() || !keepsAbsent);
    }

    private @Nullable Seat find(SeatClaim claim) {
        return (claim.spectator() ? spectators : players).get(new Holder(claim.fingerprint(), claim.local()));
    }

    /** The lowest unused index, or else that of whoever has been away longest, with throwaway keys before all others. */
    private OptionalInt indexForNewcomer() {
        for (int player = 0; player < byIndex.length; player++) {
            if (byIndex[player] == null) {
                return OptionalInt.of(player);
            }
        }
        return absent().stream()
                .filter(this::canMakeWay)
                .sorted(FIRST_TO_GO)
                .mapToInt(Seat::player)
                .findFirst();
    }
}
