package dev.tactus.internal.server.session;

import dev.tactus.game.Reason;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.server.match.PlayerEvents;
import dev.tactus.internal.server.seat.Seat;
import dev.tactus.internal.server.seat.SeatTable;
import dev.tactus.internal.server.takeover.Membership;
import dev.tactus.internal.server.takeover.SeatImage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Describes a room's members for a successor, and seats them again on that successor. */
final class MembershipTransfer {
    private MembershipTransfer() {}

    static Membership describe(
            List<Session> sessions, SeatTable seats, Lobby lobby, MatchCore match, Dismissals dismissals) {
        PlayerEvents players = match.players();
        List<SeatImage> images = new ArrayList<>();
        for (Session session : sessions) {
            for (int order = 0; order < session.seats().size(); order++) {
                Seat seat = session.seats().get(order);
                images.add(image(seat, order, players, null));
            }
        }
        seats.absent().forEach(seat -> images.add(image(seat, 0, players, dismissals.of(seat))));
        boolean waiting = !match.hasTicked();
        return new Membership(
                new Membership.Terms(
                        waiting,
                        waiting && (lobby.isBeginRequested() || !match.isWaitingForPlayers()),
                        match.isPauseRequested(),
                        match.requestedRate(),
                        seats.keepsAbsentPlayers(),
                        lobby.round(),
                        seats.tenures()),
                images,
                List.of());
    }

    /** Fills an empty seat table, and returns a session for each client that the earlier server had. */
    static List<Session> restore(Membership members, SeatTable seats, PlayerEvents players, Dismissals dismissals) {
        Map<SeatImage, Seat> restored = seats.restore(members);
        Map<Integer, SeatImage> byPlayer = new HashMap<>();
        Map<List<Object>, List<Seat>> byClient = new LinkedHashMap<>();
        for (SeatImage image : members.seats().stream()
                .sorted(Comparator.comparingInt(SeatImage::order))
                .toList()) {
            Seat seat = Objects.requireNonNull(restored.get(image));
            byPlayer.put(image.player(), image);
            if (image.occupied()) {
                byClient.computeIfAbsent(List.of(image.fingerprint(), seat.isSpectator()), key -> new ArrayList<>())
                        .add(seat);
            } else if (image.dismissal() != null) {
                dismissals.add(seat, image.dismissal());
            }
        }
        for (int player = 0; player < seats.capacity(); player++) {
            reconcile(player, byPlayer.get(player), players);
        }
        return byClient.values().stream().map(Session::new).toList();
    }

    private static SeatImage image(Seat seat, int order, PlayerEvents players, @Nullable Refusal dismissal) {
        return new SeatImage(
                seat.player(),
                order,
                seat.fingerprint(),
                seat.local(),
                seat.hasThrowawayKey(),
                seat.name(),
                seat.joinData(),
                seat.instance(),
                seat.tenure(),
                seat.inputBase(),
                seat.firstInputBase(),
                seat.isOccupied(),
                seat.isReady(),
                seat.isInWorld(),
                seat.lastHeardNs(),
                players.isForgetting(seat.player()),
                dismissal);
    }

    /** Queues the events that the earlier server had decided on, and that entered no bundle. */
    private static void reconcile(int player, @Nullable SeatImage seat, PlayerEvents players) {
        boolean isForgotten = seat == null || seat.replacesAnother();
        if (seat == null || !seat.occupied()) {
            Refusal dismissal = seat == null ? null : seat.dismissal();
            players.leave(player, dismissal == null ? Reason.GOODBYE : dismissal.reason(), 0);
        } else if (isForgotten || players.lastInput(player) < seat.inputBase()) {
            // The seat's client numbers its inputs after some that are lost. Only a new join can announce that.
            players.leave(player, Reason.REPLACED, 0);
        }
        if (isForgotten) {
            players.forget(player, 0);
        }
        if (seat != null) {
            players.skipInputs(player, seat.inputBase());
        }
    }
}
