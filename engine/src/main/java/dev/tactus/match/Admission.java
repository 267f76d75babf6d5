package dev.tactus.match;

import dev.tactus.game.Reason;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/**
 * A host's own check of who may join, such as of a login token. The server asks it last, once the password, the name
 * and the join data have passed and there is a place. A client that reconnects within {@code timeout.seat} is not
 * checked again. It is asked once for a client, however many local players that has.
 *
 * <p>A client with a password proves it first. The server then checks, in this order: bans; the game's id, version and
 * content hash; a missing password; the number of local players; the names; the join data; the room; and a free place.
 * The first check that fails gives the client its reason.
 *
 * <p>In a lobby the server also asks the host about each {@linkplain Request#isChange change} of join data.
 *
 * @see ServerOptions#withAdmission
 */
@FunctionalInterface
public interface Admission {
    /**
     * Decides within 5 seconds. No answer by then, or an exception, refuses the client and is logged. Each call has a
     * thread to itself, so it may block and must be thread-safe. A call that is overdue is interrupted, and while 256
     * have still not returned, newcomers are refused. Offline and in a simulated match it runs on the game's thread.
     * Any thread may complete the answer.
     */
    CompletionStage<Verdict> check(Request request);

    /** The answer to a request. Immutable. */
    final class Verdict {
        private static final Verdict ADMIT = new Verdict(Optional.empty());

        private final Optional<String> refusal;

        private Verdict(Optional<String> refusal) {
            this.refusal = refusal;
        }

        /** Lets the client in. */
        public static Verdict admit() {
            return ADMIT;
        }

        /**
         * Turns the client away with {@link Reason#NOT_ADMITTED}. Its status shows up to 400 characters of the message.
         */
        public static Verdict refuse(String message) {
            return new Verdict(Optional.of(message));
        }

        /** The message of a refusal, or empty if the client is admitted. */
        public Optional<String> refusal() {
            return refusal;
        }
    }

    /** Who asks to join. Immutable, so it may be kept after the call, and implemented only by the engine. */
    interface Request {
        /** The cleaned name of the client's first player, or of the spectator. */
        String name();

        /** The cleaned names of all who are on the client, beginning with {@link #name}. The list does not change. */
        List<String> localNames();

        /**
         * Whether the client is in the lobby already, and wants other join data. All else is as in its login, the token
         * too. A refusal, or no answer, keeps the old data, and the client stays.
         */
        boolean isChange();

        /** The fingerprint of the client's key, which the client has proved to hold. */
        String fingerprint();

        /** Where the client connects from. */
        InetAddress address();

        /** The room asked for. With {@code room.on-demand} it need not be open: admitting the client then opens it. */
        String room();

        /** Whether the client only wants to watch. */
        boolean isSpectator();

        /** A copy of the client's login token. It goes no further than this check. */
        byte[] token();

        /** A copy of the first player's join data, which every peer will see. */
        byte[] joinData();

        /** As {@link #joinData()}, for the player at an index of {@link #localNames}. */
        byte[] joinData(int local);
    }
}
