package dev.tactus.internal.client.network;

import dev.tactus.internal.platform.InviteHolder;
import java.util.Optional;

/** What a client has learned of its servers' identities, kept from one connection to the next. */
final class ServerTrust {
    /**
     * What a server has to show.
     *
     * @param pin the only key to accept, or empty if any will do
     * @param isSuccessor whether that is the key of a player who has taken the match over, and so gets no token
     */
    record Expectation(Optional<String> pin, boolean isSuccessor) {}

    /** A false server can test one guess at the password with each proof that it gets, and then hang up for another. */
    private static final int UNCONFIRMED_PROOFS = 5;

    /** The key of the server that the player meant: the configured one, or else the first that was accepted. */
    private Optional<String> ownerKey;

    private boolean wasWelcomed;
    private int proofsSent;
    private boolean passwordConfirmed;

    ServerTrust(Optional<String> pin) {
        ownerKey = pin;
    }

    /** A pinned server vouches for its successors only once it has welcomed the client. */
    Expectation expect(ServerContact contact) {
        Optional<InviteHolder> holder = contact.remote().holder();
        if (holder.isPresent() && (wasWelcomed || ownerKey.isEmpty())) {
            String key = holder.get().serverKey();
            return new Expectation(Optional.of(key), holder.get().generation() > 0 || isOtherThanOwner(key));
        }
        return contact.namedKey().isEmpty()
                ? new Expectation(ownerKey, false)
                : new Expectation(
                        Optional.of(contact.namedKey()), isOtherThanOwner(contact.namedKey()) || ownerKey.isEmpty());
    }

    /** A server has proved a key that met the expectation. */
    void onAccepted(String fingerprint, Expectation expected) {
        if (!expected.isSuccessor()) {
            ownerKey = Optional.of(fingerprint);
        }
    }

    void onWelcome() {
        wasWelcomed = true;
    }

    /** Whether another proof of the password may go out. There is no limit once the pinned server has confirmed one. */
    boolean takePasswordAttempt() {
        return passwordConfirmed || proofsSent++ < UNCONFIRMED_PROOFS;
    }

    void onPasswordConfirmed() {
        passwordConfirmed = true;
    }

    private boolean isOtherThanOwner(String key) {
        return ownerKey.isPresent() && !ownerKey.get().equals(key);
    }
}
