package dev.tactus.internal.server.session;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.file.SeatKey;
import dev.tactus.internal.replica.Roster;
import dev.tactus.internal.server.connection.Connection;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.server.seat.Seat;
import dev.tactus.internal.server.seat.SeatTable;
import dev.tactus.internal.server.takeover.Membership;
import dev.tactus.internal.signal.SignalRouter;
import dev.tactus.internal.wire.MatchTerms;
import dev.tactus.internal.wire.Redirect;
import dev.tactus.match.Counter;
import dev.tactus.match.Member;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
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

        /** A welcome waits until a successor has the current {@link #version}. */
        void onWelcomeWaiting();

        void onWelcomed(ClientSession client, long nowNs);

        /** Returns whether an extension has taken a message that the engine does not know. */
        boolean onOtherMessage(ClientSession client, DirectBuffer message, MessageHeaderDecoder header, long nowNs);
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
    private long changes;
    private long matchVersion;
    private long confirmedVersion = Long.MAX_VALUE;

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

    /** Seats an earlier server's clients, who then have the time of an outage to connect. */
    public void succeed(Membership earlier, long firstLine) {
        List<Session> restored = MembershipTransfer.restore(earlier, seats, match.players(), services.dismissals());
        sessions = restored.toArray(Session[]::new);
        lobby.succeed(earlier.terms(), restored, match, firstLine);
        publish();
    }

    /** The room has opened. */
    public void begin(long nowNs) {
        all().forEach(session -> session.await(nowNs));
    }

    public Membership membership() {
        return MembershipTransfer.describe(all(), seats, lobby, match, services.dismissals());
    }

    /** A number that rises whenever the {@link #membership} may have changed. */
    public long version() {
        return changes + lobby.changes() + match.changes();
    }

    /** Lets the clients be welcomed whom a successor knows of by this version. */
    public void confirm(long version) {
        if (confirmedVersion != version) {
            confirmedVersion = version;
            wakeAll();
        }
    }

    public List<ClientSession> clients() {
        return List.of(sessions);
    }

    /** Ends every connection without a goodbye. Its client goes to the given server, or else looks for one. */
    public void sendOn(@Nullable Redirect redirect, long nowNs) {
        for (Session session : sessions) {
            Connection connection = session.attached();
            if (connection != null && redirect != null) {
                connection.redirect(redirect, nowNs);
            } else if (connection != null) {
                connection.close();
            }
        }
        sessions = new Session[0];
        publish();
    }

    /** Moves everybody on to a later match. Its world knows nothing of absent players, so their seats go. */
    public void follow(MatchCore next, SnapshotService nextSnapshots) {
        changes += match.changes();
        next.setLineage(match.lineage().next());
        match = next;
        snapshots = nextSnapshots;
        seats.onNewMatch();
        all().forEach(session -> countInputs(session.seats()));
        publish();
        matchVersion = version();
        wakeAll();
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
        if (obstacle == SeatTable.Obstacle.NO_FREE_SEAT) {
            observer.onNoFreeSeat(nowNs);
        }
        return obstacle == null ? null : SeatRefusals.of(obstacle, applicant, seats, settings);
    }

    /** Lets in an applicant that has passed {@link #examine}. A client that reconnects goes on in its session. */
    public void admit(Connection connection, Applicant applicant, ChangeCheck check, long nowNs) {
        boolean reconnects = seats.isHeldBy(applicant.claim());
        Session earlier = sessionOf(applicant);
        Connection replaced = earlier == null ? null : earlier.attached();
        Session session = reconnects && earlier != null ? earlier : seat(applicant, nowNs);
        if (reconnects) {
            services.counters().increment(Counter.RECONNECTS);
            if (replaced != null) {
                replaced.close();
            }
        } else {
            session.clearHeld(match.players(), nowNs);
            if (replaced != null) {
                replaced.part(Refusal.REPLACED, nowNs);
            }
            if (earlier != null) {
                lobby.onEnded(earlier);
            }
            sessions = Stream.concat(Arrays.stream(sessions).filter(other -> other != earlier), Stream.of(session))
                    .toArray(Session[]::new);
        }
        // A client that has played on a later server is welcomed only if a successor still answers this one.
        if (!reconnects || applicant.login().generation > match.lineage().generation()) {
            publish();
            session.setVersion(version());
        }
        session.onHeard(nowNs);
        new SessionHandler(this, session, connection, services, signals).start(applicant, check, nowNs);
        if (!mayWelcome(session)) {
            observer.onWelcomeWaiting();
        }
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
        all().forEach(session -> session.reportUnplayed(match));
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

    @Override
    public boolean mayWelcome(Session session) {
        return Math.max(session.version(), matchVersion) <= confirmedVersion;
    }

    @Override
    public boolean beginInputs(Session session, boolean isOverdue, long nowNs) {
        return Session.beginInputs(all(), match, Math.max(session.version(), matchVersion), isOverdue, nowNs);
    }

    @Override
    public void onWelcomed(Session session, Applicant applicant, ChangeCheck check, long nowNs) {
        lobby.onAdmitted(session, applicant, check);
        observer.onWelcomed(session, nowNs);
    }

    @Override
    public boolean onOtherMessage(Session session, DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        return observer.onOtherMessage(session, message, header, nowNs);
    }

    private List<Session> all() {
        return List.of(sessions);
    }

    private void wakeAll() {
        all().stream().map(Session::attached).filter(Objects::nonNull).forEach(Connection::wake);
    }

    private void countInputs(List<Seat> fresh) {
        fresh.stream()
                .filter(seat -> !seat.isSpectator())
                .forEach(seat -> seat.countInputsFrom(match.players().lastInput(seat.player())));
    }

    private void end(Session session, Reason reason, @Nullable Refusal refusal, long nowNs) {
        Connection connection = session.attached();
        if (connection != null) {
            connection.part(refusal, nowNs);
        }
        lobby.onEnded(session);
        if (refusal != null) {
            services.dismissals().add(session.seat(), refusal);
            session.onDismissed();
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
        long lastTenure = seats.tenures();
        Session session = new Session(seats.occupy(applicant.claims()));
        countInputs(session.seats().stream()
                .filter(seat -> seat.tenure() > lastTenure)
                .toList());
        return session;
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
        changes++;
        members.publish(
                Arrays.stream(sessions)
                        .flatMap(session -> session.statuses().stream())
                        .toList(),
                seats.absent().stream().filter(Seat::isInWorld).toList());
    }
}
