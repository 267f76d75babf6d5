package dev.tactus.internal.server.admission;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.platform.Capacity;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.server.connection.ChannelTable;
import dev.tactus.internal.server.connection.Connection;
import dev.tactus.internal.server.connection.Login;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.server.room.RoomTable;
import dev.tactus.internal.server.room.RoomWaiter;
import dev.tactus.internal.server.seat.BanList;
import dev.tactus.internal.server.session.Applicant;
import dev.tactus.internal.server.session.Dismissals;
import dev.tactus.internal.server.storage.RoomOpener;
import dev.tactus.internal.server.storage.StoredRooms;
import dev.tactus.internal.wire.Redirect;
import dev.tactus.match.Admission.Verdict;
import dev.tactus.match.Counter;
import dev.tactus.match.ServerOptions;
import java.net.InetAddress;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides who gets in. Nothing of a room is spent on a client before it has passed here. The comment of {@link
 * dev.tactus.match.Admission} gives the order of the checks.
 */
public final class AdmissionControl {
    /** The rooms, and the lists of clients that must stay out of them. */
    public record Destination(
            RoomTable rooms, StoredRooms names, BanList bans, Dismissals dismissals, LoginHooks hooks) {}

    private static final Refusal NOT_READY =
            new Refusal(Reason.ROOM_NOT_READY, "The room is still being loaded or saved. Try again.");

    private final LoginRules rules;
    private final Destination destination;
    private final RoomTable rooms;
    private final ChannelTable channels;
    private final HandshakeLimit handshakes;
    private final GuessLimit guesses;
    private final AdmissionHookRunner hookRunner;
    private final Counters counters;
    private final boolean needsPassword;
    private final int maxClients;

    public AdmissionControl(
            ServerPlatform platform,
            Mailbox mailbox,
            ServerOptions options,
            LoginRules rules,
            Destination destination,
            ChannelTable channels,
            HandshakeLimit handshakes) {
        this.rules = rules;
        this.destination = destination;
        this.channels = channels;
        this.handshakes = handshakes;
        rooms = destination.rooms();
        counters = platform.counters();
        needsPassword = options.settings().get(Settings.PASSWORD).isPresent();
        maxClients = Capacity.clients(options.settings());
        guesses = new GuessLimit(maxClients, destination.hooks()::onWrongGuess);
        hookRunner = new AdmissionHookRunner(platform, mailbox, options.admission());
    }

    public GuessLimit guesses() {
        return guesses;
    }

    AdmissionHookRunner hookRunner() {
        return hookRunner;
    }

    /** A client that reconnects to a seat which it still holds is known by its key, and is not checked again. */
    void onLogin(
            Connection connection,
            Login login,
            String fingerprint,
            InetAddress address,
            boolean knowsPassword,
            long nowNs) {
        Applicant applicant =
                Applicant.of(login, destination.names().resolve(login.room).orElse(""), fingerprint, address);
        seatOr(
                connection,
                applicant,
                atNs -> {
                    Refusal refusal = examine(applicant, knowsPassword, atNs);
                    if (refusal == null) {
                        connection.awaitRoom(null);
                        destination.hooks().route(applicant, new RoutedLogin(connection, applicant), atNs);
                    } else {
                        connection.refuse(refusal, atNs);
                    }
                },
                nowNs);
    }

    /** Admits a client whose seat is held for it, and goes on otherwise. A room that is being taken over may hold it. */
    private void seatOr(Connection connection, Applicant applicant, LongConsumer otherwise, long nowNs) {
        HostedRoom room = rooms.find(applicant.room());
        if (room != null && room.sessions().seats().isHeldBy(applicant.claim())) {
            admit(connection, applicant, nowNs);
        } else if (rooms.awaitTakeover(
                applicant.room(),
                new WaitingClient(connection, atNs -> seatOr(connection, applicant, otherwise, atNs)))) {
            connection.awaitRoom(null);
        } else {
            otherwise.accept(nowNs);
        }
    }

    private void check(Connection connection, Applicant applicant, long nowNs) {
        Refusal refusal = examinePlace(applicant, nowNs);
        if (refusal == null) {
            connection.awaitVerdict(nowNs);
            hookRunner.start(
                    connection, applicant, (verdict, atNs) -> onVerdict(connection, applicant, verdict, atNs), nowNs);
        } else {
            connection.refuse(refusal, nowNs);
        }
    }

    private @Nullable Refusal examine(Applicant applicant, boolean knowsPassword, long nowNs) {
        Refusal refusal = destination.bans().contains(applicant.fingerprint())
                ? Refusal.BANNED
                : rules.examineGame(applicant.login());
        refusal = refusal != null ? refusal : examinePassword(applicant, knowsPassword, nowNs);
        return refusal != null ? refusal : rules.examineContent(applicant);
    }

    private @Nullable Refusal examinePassword(Applicant applicant, boolean knowsPassword, long nowNs) {
        if (!guesses.allows(applicant.address(), nowNs)) {
            return GuessLimit.EXCEEDED;
        }
        if (knowsPassword || !needsPassword) {
            return null;
        }
        counters.increment(Counter.WRONG_PASSWORDS);
        return new Refusal(Reason.WRONG_PASSWORD, "The server needs a password.");
    }

    private @Nullable Refusal examinePlace(Applicant applicant, long nowNs) {
        Refusal refusal = destination.dismissals().of(applicant);
        refusal = refusal != null ? refusal : rooms.examine(applicant, openerOf(applicant), nowNs);
        HostedRoom room = rooms.find(applicant.room());
        boolean adds = room == null || !room.sessions().seats().isOccupiedByKeyOf(applicant.claim());
        if (refusal == null && adds && rooms.clients() >= maxClients) {
            return new Refusal(
                    Reason.FULL, "The server is full: it takes " + maxClients + " clients in all its rooms.");
        }
        return refusal;
    }

    private void onVerdict(Connection connection, Applicant applicant, @Nullable Verdict verdict, long nowNs) {
        if (!connection.isApplying()) {
            return;
        }
        if (verdict == null) {
            connection.refuse(Refusal.UNDECIDED, nowNs);
        } else if (!guesses.allows(applicant.address(), nowNs)) {
            connection.refuse(GuessLimit.EXCEEDED, nowNs);
        } else if (verdict.refusal().isPresent()) {
            guesses.onWrong(applicant.address(), nowNs);
            connection.refuse(new Refusal(Reason.NOT_ADMITTED, verdict.refusal().get()), nowNs);
        } else {
            admit(connection, applicant, nowNs);
        }
    }

    /** Looks again at what can have changed while the host's check ran, or the room opened. */
    private void admit(Connection connection, Applicant applicant, long nowNs) {
        Refusal refusal =
                destination.bans().contains(applicant.fingerprint()) ? Refusal.BANNED : examinePlace(applicant, nowNs);
        HostedRoom room = rooms.find(applicant.room());
        if (channels.isShuttingDown() || refusal != null) {
            connection.refuse(refusal == null ? channels.closingRefusal() : refusal, nowNs);
        } else if (room != null) {
            room.sessions().admit(connection, applicant, hookRunner, nowNs);
            handshakes.onAdmitted(applicant.address(), nowNs);
        } else {
            connection.awaitRoom(NOT_READY);
            rooms.openForClient(
                    applicant.room(),
                    openerOf(applicant),
                    new WaitingClient(connection, atNs -> admit(connection, applicant, atNs)),
                    nowNs);
        }
    }

    /** Who a room belongs to if this client opens it. */
    public static RoomOpener openerOf(Applicant applicant) {
        return new RoomOpener(applicant.fingerprint(), TokenBuckets.keyOf(applicant.address()));
    }

    /** A login that the extensions have yet to route. */
    private final class RoutedLogin implements LoginHooks.Route {
        private final Connection connection;
        private final Applicant applicant;

        RoutedLogin(Connection connection, Applicant applicant) {
            this.connection = connection;
            this.applicant = applicant;
        }

        @Override
        public boolean hasGone() {
            return !connection.isApplying();
        }

        @Override
        public void exempt(long nowNs) {
            connection.channel().admit();
            handshakes.onAdmitted(applicant.address(), nowNs);
        }

        @Override
        public void proceed(long nowNs) {
            if (!hasGone()) {
                seatOr(connection, applicant, atNs -> check(connection, applicant, atNs), nowNs);
            }
        }

        @Override
        public void redirect(String address, long nowNs) {
            if (!hasGone()) {
                connection.redirect(new Redirect(address), nowNs);
            }
        }

        @Override
        public void refuse(Refusal refusal, long nowNs) {
            if (!hasGone()) {
                connection.refuse(refusal, nowNs);
            }
        }
    }

    /** A client whose room is not open yet. */
    private record WaitingClient(Connection connection, LongConsumer next) implements RoomWaiter {
        @Override
        public boolean hasGone() {
            return !connection.isApplying();
        }

        @Override
        public void retry(long nowNs) {
            if (!hasGone()) {
                next.accept(nowNs);
            }
        }

        @Override
        public void onFailure(Refusal refusal, Throwable cause, long nowNs) {
            if (!hasGone()) {
                connection.refuse(refusal, nowNs);
            }
        }

        @Override
        public void onElsewhere(String address, long nowNs) {
            if (!hasGone()) {
                connection.redirect(new Redirect(address), nowNs);
            }
        }
    }
}
