package dev.tactus.internal.server.session;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.file.SeatKey;
import dev.tactus.internal.replica.Roster;
import dev.tactus.internal.server.connection.Connection;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.server.seat.Seat;
import dev.tactus.internal.server.seat.SeatTable;
import dev.tactus.internal.signal.SignalRouter;
import dev.tactus.internal.wire.MatchTerms;
import dev.tactus.match.Counter;
import dev.tactus.match.Member;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sessions of one room: starts them, keeps them on the current match, and ends them. */
public final class SessionTable implements SessionHandler.Owner {
    /** Hears what the room has to act on. */
    public interface Observer extends Lobby.Observer {
        /** The players that the lobby waited for have come. */
        void onReadyToStart();

        void onDesync(Member member, long tick);

        /** A newcomer was refused, since every seat is remembered for somebody else. */
        void onNoFreeSeat(long nowNs);
    }

    private static final long SWEEP_NS = 10_000_000;

    private final LagMonitor lagMonitor = new LagMonitor();
    private final Settings settings;
    private final SessionServices services;
    private final SignalRouter signals;
    private final MemberList members;
    private final Observer observer;
    private final SeatTable seats;
    private final Lobby lobby;
    private MatchCore match;
    private SnapshotService snapshots;

    /** The array is replaced and never changed, so sessions may come and go during a loop over it. */
    private Session[] sessions = new Session[0];

    private long sweptNs = -SWEEP_NS;

    /** Begins with the room's first match. */
    public SessionTable(
            Settings settings,
            SessionServices services,
            SignalRouter signals,
            MemberList members,
            Observer observer,
            MatchCore match,
            SnapshotService snapshots) {
        this.settings = settings;
        this.services = services;
        this.signals = signals;
        this.members = members;
        this.observer = observer;
        this.match = match;
        this.snapshots = snapshots;
        lobby = new Lobby(
                settings, services.inputFilter(), observer, match.terms().epoch());
        seats = new SeatTable(
                match.terms().maxSeats(),
                settings.get(Settings.MAX_PLAYERS),
                settings.get(Settings.MAX_SPECTATORS),
                services.inputFilter().maxLocalPlayers(),
                player -> match().players().forget(player, sweptNs));
    }

    /** Remembers the players of a loaded world, who all leave in its first tick. */
    public void restore(Roster roster, Map<Integer, SeatKey> keys) {
        seats.restore(roster, keys);
        match.players().leaveAll();
        publish();
    }

    /** Moves everybody on to a later match. Its world knows nothing of absent players, so their seats go. */
    public void follow(MatchCore next, SnapshotService nextSnapshots) {
        match = next;
        snapshots = nextSnapshots;
        seats.absent().forEach(seat -> seats.forget(seat.player()));
        publish();
        for (Session session : sessions) {
            BundleSender sender = session.sender();
            if (sender != null) {
                sender.connection().wake();
            }
        }
    }

    public SeatTable seats() {
        return seats;
    }

    public int size() {
        return sessions.length;
    }

    /** Whether a client waits for a snapshot while another's is being transferred. */
    public boolean isQueueing() {
        return snapshots.isQueueing();
    }

    /** Why an applicant cannot have a seat, or null if it can. */
    public @Nullable Refusal examine(Applicant applicant, long nowNs) {
        SeatTable.Obstacle obstacle =
                seats.examine(applicant.claims(), displacedBy(applicant).size());
        if (obstacle == null) {
            return null;
        }
        return switch (obstacle) {
            case REPLACED -> Refusal.REPLACED;
            case TOO_MANY_PLAYERS -> full(settings.get(Settings.MAX_PLAYERS), "player");
            case TOO_MANY_SPECTATORS -> full(settings.get(Settings.MAX_SPECTATORS), "spectator");
            case TOO_MANY_SEATS_OF_KEY ->
                new Refusal(
                        Reason.FULL,
                        "This world keeps no more seats for this client. Play under a name that has one, or have the host forget it: "
                                + seats.unclaimed(applicant.claims())
                                        .map(Seat::name)
                                        .collect(Collectors.joining(", ")) + ".");
            case NO_FREE_SEAT -> {
                observer.onNoFreeSeat(nowNs);
                yield new Refusal(
                        Reason.FULL,
                        "This world has no seat for a new player: all " + seats.capacity()
                                + " are kept for those who have played in it.");
            }
        };
    }

    /** Lets in an applicant that has passed {@link #examine}. A client that reconnects goes on in its session. */
    public void admit(Connection connection, Applicant applicant, ChangeCheck check, long nowNs) {
        boolean reconnects = seats.isHeldBy(applicant.claim());
        Session earlier = sessionOf(applicant);
        BundleSender earlierSender = earlier == null ? null : earlier.sender();
        Session session = reconnects && earlier != null ? earlier : seat(applicant, nowNs);
        if (reconnects) {
            services.counters().increment(Counter.RECONNECTS);
            if (earlierSender != null) {
                earlierSender.connection().close();
            }
        } else {
            session.clearHeld(match.players(), nowNs);
            if (earlierSender != null) {
                earlierSender.connection().part(Refusal.REPLACED, nowNs);
            }
            if (earlier != null) {
                lobby.onEnded(earlier);
            }
            sessions = Stream.concat(Arrays.stream(sessions).filter(other -> other != earlier), Stream.of(session))
                    .toArray(Session[]::new);
            publish();
        }
        session.onHeard(nowNs);
        lobby.onAdmitted(session, applicant, check);
        new SessionHandler(this, session, connection, services, signals).start(applicant.login(), nowNs);
    }

    /** Sends members away, each with the others on their client. */
    public void expel(Predicate<Member> whom, Refusal refusal, long nowNs) {
        for (Session session : sessions) {
            if (session.statuses().stream().map(MemberStatus::view).anyMatch(whom)) {
                end(session, refusal.reason(), refusal, nowNs);
            }
        }
        publish();
    }

    /** Tells the clients of a match that never began that their inputs are lost, as the room is about to close. */
    public void reportUnplayed() {
        for (Session session : sessions) {
            BundleSender sender = session.sender();
            if (sender != null && sender.match() == match && match.isUnplayed()) {
                sender.reportUnplayed();
            }
        }
    }

    /** Gives up an absent player's seat. */
    public void forget(int player) {
        seats.forget(player);
        publish();
    }

    /** Sends the newest bundles to every client, and calls back once the first has them. */
    public void sendBundles(Runnable afterFirst, long nowNs) {
        boolean sent = false;
        for (Session session : sessions) {
            BundleSender sender = session.sender();
            if (sender != null) {
                sender.connection().serve(nowNs);
                if (!sent) {
                    sent = true;
                    afterFirst.run();
                }
            }
        }
        if (!sent) {
            afterFirst.run();
        }
    }

    /** Looks after timeouts, transfers, lag and the lobby, unless the last sweep was just now. */
    public void sweep(long nowNs) {
        if (nowNs - sweptNs < SWEEP_NS) {
            return;
        }
        sweptNs = nowNs;
        MatchTerms terms = match.terms();
        for (Session session : sessions) {
            long silenceNs = nowNs - session.heardNs();
            if (silenceNs >= terms.seatTimeoutNs()) {
                leave(session, Reason.TIMEOUT, null, nowNs);
            } else if (silenceNs >= terms.heldTimeoutNs()) {
                session.clearHeld(match.players(), nowNs);
            }
        }
        snapshots.sweep(nowNs);
        lagMonitor.update(sessions, match, nowNs);
        lobby.update(match, nowNs);
    }

    @Override
    public MatchCore match() {
        return match;
    }

    @Override
    public SnapshotService snapshots() {
        return snapshots;
    }

    @Override
    public Lobby lobby() {
        return lobby;
    }

    @Override
    public void leave(Session session, Reason reason, @Nullable Refusal refusal, long nowNs) {
        end(session, reason, refusal, nowNs);
        publish();
    }

    @Override
    public void onDesync(Session session, long tick) {
        observer.onDesync(session.status().view(), tick);
    }

    @Override
    public void onReadyToStart() {
        observer.onReadyToStart();
    }

    private void end(Session session, Reason reason, @Nullable Refusal refusal, long nowNs) {
        Seat seat = session.seat();
        BundleSender sender = session.sender();
        if (sender != null) {
            sender.connection().part(refusal, nowNs);
        }
        lobby.onEnded(session);
        if (refusal != null) {
            services.dismissals().add(seat, refusal);
        }
        sessions = Arrays.stream(sessions).filter(other -> other != session).toArray(Session[]::new);
        session.seats().forEach(each -> vacate(each, reason, session.heardNs(), nowNs));
    }

    private void vacate(Seat seat, Reason reason, long heardNs, long nowNs) {
        seats.vacate(seat, heardNs, !seat.isSpectator() && match.players().isKnown(seat.player()));
        if (!seat.isSpectator()) {
            match.players().leave(seat.player(), reason, nowNs);
        }
    }

    private Session seat(Applicant applicant, long nowNs) {
        displacedBy(applicant).forEach(seat -> vacate(seat, Reason.REPLACED, nowNs, nowNs));
        return new Session(seats.occupy(applicant.claims()));
    }

    /** The session of an applicant's key, which it continues or takes over. */
    private @Nullable Session sessionOf(Applicant applicant) {
        return Arrays.stream(sessions)
                .filter(session -> session.seat().fingerprint().equals(applicant.fingerprint())
                        && session.seat().isSpectator() == applicant.isSpectator())
                .findAny()
                .orElse(null);
    }

    /** The seats of local players that an earlier client with this key has, and that the applicant does not claim. */
    private List<Seat> displacedBy(Applicant applicant) {
        return seats.unclaimed(applicant.claims()).filter(Seat::isOccupied).toList();
    }

    private void publish() {
        members.publish(
                Arrays.stream(sessions)
                        .flatMap(session -> session.statuses().stream())
                        .toList(),
                seats.absent().stream().filter(Seat::isInWorld).toList());
    }

    private static Refusal full(int limit, String role) {
        return new Refusal(
                Reason.FULL, "The server is full: it takes " + limit + " " + role + (limit == 1 ? "." : "s."));
    }
}
