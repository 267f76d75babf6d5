package dev.tactus.internal.server.admission;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Limits;
import dev.tactus.game.Reason;
import dev.tactus.internal.platform.Capacity;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.room.RoomAgent;
import dev.tactus.internal.server.room.Rooms;
import dev.tactus.internal.server.seat.Applicant;
import dev.tactus.internal.server.seat.Connection;
import dev.tactus.internal.server.seat.Login;
import dev.tactus.internal.server.seat.Refusal;
import dev.tactus.internal.server.seat.Switchboard;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.Admission.Verdict;
import dev.tactus.match.Counter;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.util.HashSet;
import java.util.Set;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Decides who gets in. Nothing of a room is spent on a client before it has passed here. */
public final class Door {

    private static final Refusal NOT_READY =
            new Refusal(Reason.ROOM_NOT_READY, "The room is still being loaded or saved. Try again.");

    private static final System.Logger LOG = System.getLogger(Door.class.getName());

    private static final String EVERYBODY = "";
    private static final int SHOWN_CHARACTERS = 96;

    private final Throttle handshakes = new Throttle(64, 5_000_000);
    private final Throttle handshakesByAddress = new Throttle(32, 20_000_000);
    private final GuessLimit guesses;
    private final Context context;
    private final Switchboard switchboard;
    private final Rooms<?> rooms;
    private final int maxClients;

    /** Key exchanges that led to a seat and are not held against their address, so that a crowd behind one gets in. */
    private final Throttle crowds;

    private final Set<String> banned;
    private final HostChecks hostChecks;

    public Door(Context context, Switchboard switchboard, Rooms<?> rooms) {
        this.context = context;
        this.switchboard = switchboard;
        this.rooms = rooms;
        maxClients = Capacity.clients(context.options().settings());
        guesses = new GuessLimit(maxClients);
        crowds = new Throttle(maxClients, 1_000_000_000);
        hostChecks = new HostChecks(context, this::onVerdict);
        banned = new HashSet<>(context.get(Settings.BANNED));
    }

    public void ban(String fingerprint, long nowNs) {
        banned.add(fingerprint);
        rooms.all()
                .forEach(room -> room.seating()
                        .expel(member -> member.fingerprint().equals(fingerprint), Refusal.BANNED, nowNs));
    }

    /** Whether a key exchange may start now. If not, the client's next repetition asks again. */
    boolean allowsHandshake(InetAddress address, long nowNs) {
        String key = Throttle.keyOf(address);
        if (!handshakes.allows(EVERYBODY, nowNs) || !handshakesByAddress.allows(key, nowNs)) {
            context.count(Counter.HANDSHAKES_DEFERRED);
            return false;
        }
        handshakes.take(EVERYBODY, nowNs);
        handshakesByAddress.take(key, nowNs);
        return true;
    }

    GuessLimit guesses() {
        return guesses;
    }

    HostChecks hostChecks() {
        return hostChecks;
    }

    void onLogin(Connection connection, Applicant applicant, boolean knowsPassword, long nowNs) {
        RoomAgent<?> room = rooms.find(applicant.room());
        boolean known = room != null && room.seats().isHeldBy(applicant);
        Refusal refusal = known ? null : examine(applicant, knowsPassword, nowNs);
        if (refusal != null) {
            connection.refuse(refusal, nowNs);
        } else if (known) {
            admit(connection, applicant, nowNs);
        } else {
            hostChecks.start(connection, applicant, nowNs);
        }
    }

    private @Nullable Refusal examine(Applicant applicant, boolean knowsPassword, long nowNs) {
        Login login = applicant.login();
        Refusal refusal = banned.contains(applicant.fingerprint()) ? Refusal.BANNED : examineGame(login);
        if (refusal == null) {
            refusal = examinePassword(applicant, knowsPassword, nowNs);
        }
        if (refusal != null) {
            return refusal;
        }
        if (applicant.name().isEmpty()) {
            return new Refusal(
                    Reason.BAD_NAME,
                    "A name needs a visible character, and can have " + Limits.NAME_BYTES + " bytes of UTF-8.");
        }
        if (!login.spectator && !acceptsJoin(login)) {
            return new Refusal(Reason.NOT_ADMITTED, "The game refuses this client's join data.");
        }
        return examinePlace(applicant);
    }

    private @Nullable Refusal examinePlace(Applicant applicant) {
        RoomAgent<?> room = rooms.find(applicant.room());
        Refusal refusal = rooms.examine(applicant);
        boolean adds = room == null || !room.seats().isOccupiedBy(applicant);
        if (refusal == null && adds && rooms.clients() >= maxClients) {
            return new Refusal(
                    Reason.FULL, "The server is full: it takes " + maxClients + " clients in all its rooms.");
        }
        return refusal;
    }

    private boolean acceptsJoin(Login login) {
        try {
            return context.game().acceptsJoin(new UnsafeBuffer(login.joinData));
        } catch (Throwable e) {
            // Whatever a stranger's bytes make it throw: an array that is too large, or an undeclared checked
            // exception.
            LOG.log(Level.DEBUG, "Game.acceptsJoin threw, so a player is refused", e);
            return false;
        }
    }

    private @Nullable Refusal examineGame(Login login) {
        Game<?> game = context.game();
        if (!login.gameId.equals(game.id())) {
            return wrongGame("game", quote(game.id()), quote(login.gameId));
        }
        if (login.gameVersion != game.version()) {
            return wrongGame("game version", Integer.toString(game.version()), Integer.toString(login.gameVersion));
        }
        if (login.contentHash != game.contentHash()) {
            return wrongGame("content hash", Long.toHexString(game.contentHash()), Long.toHexString(login.contentHash));
        }
        return null;
    }

    private @Nullable Refusal examinePassword(Applicant applicant, boolean knowsPassword, long nowNs) {
        if (!guesses.allows(applicant.address(), nowNs)) {
            return GuessLimit.EXCEEDED;
        }
        if (knowsPassword || context.get(Settings.PASSWORD).isEmpty()) {
            return null;
        }
        context.count(Counter.WRONG_PASSWORDS);
        return new Refusal(Reason.WRONG_PASSWORD, "The server needs a password.");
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
        Refusal refusal = banned.contains(applicant.fingerprint()) ? Refusal.BANNED : examinePlace(applicant);
        RoomAgent<?> room = rooms.find(applicant.room());
        if (switchboard.isShut() || refusal != null) {
            connection.refuse(refusal == null ? Refusal.SERVER_CLOSED : refusal, nowNs);
        } else if (room != null) {
            room.seating().admit(connection, applicant, nowNs);
            String key = Throttle.keyOf(applicant.address());
            if (crowds.allows(key, nowNs)) {
                crowds.take(key, nowNs);
                handshakesByAddress.giveBack(key);
            }
        } else {
            connection.awaitRoom(NOT_READY);
            Guest guest = new Guest(connection, applicant);
            if (!rooms.await(applicant.room(), guest)) {
                rooms.open(applicant.room(), true, context.options().parameters(), guest);
            }
        }
    }

    private static Refusal wrongGame(String what, String server, String client) {
        return new Refusal(
                Reason.WRONG_GAME, "The server has " + what + " " + server + ", and this client has " + client + ".");
    }

    private static String quote(String text) {
        return "\"" + Texts.cut(text, SHOWN_CHARACTERS) + "\"";
    }

    /** A client that has passed every check, and whose room is not open yet. */
    private final class Guest implements Rooms.Waiter {
        private final Connection connection;
        private final Applicant applicant;

        Guest(Connection connection, Applicant applicant) {
            this.connection = connection;
            this.applicant = applicant;
        }

        @Override
        public boolean hasGone() {
            return !connection.isApplying();
        }

        @Override
        public void retry(long nowNs) {
            if (!hasGone()) {
                admit(connection, applicant, nowNs);
            }
        }

        @Override
        public void onFailure(Refusal refusal, Throwable cause, long nowNs) {
            if (!hasGone()) {
                connection.refuse(refusal, nowNs);
            }
        }
    }
}
