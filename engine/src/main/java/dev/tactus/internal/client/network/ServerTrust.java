package dev.tactus.internal.client.network;

import dev.tactus.internal.client.shared.ConnectionState;
import java.util.Optional;

/** What a client has learned of its server's identity, kept from one connection to the next. */
final class ServerTrust {
    /** A false server can test one guess at the password with each proof that it gets, and then hang up for another. */
    private static final int UNCONFIRMED_PROOFS = 5;

    private final ConnectionState state;
    private Optional<String> pin;
    private int proofsSent;
    private boolean passwordConfirmed;

    ServerTrust(Optional<String> pin, ConnectionState state) {
        this.pin = pin;
        this.state = state;
    }

    /** The server key to insist on: the configured one, or else the first that was accepted. */
    Optional<String> pin() {
        return pin;
    }

    void onServerKey(String fingerprint, boolean accepted) {
        state.setServerKey(fingerprint);
        if (accepted) {
            pin = Optional.of(fingerprint);
        }
    }

    /** Whether another proof of the password may go out. There is no limit once the pinned server has confirmed one. */
    boolean takePasswordAttempt() {
        return passwordConfirmed || proofsSent++ < UNCONFIRMED_PROOFS;
    }

    void onPasswordConfirmed() {
        passwordConfirmed = true;
    }
}
