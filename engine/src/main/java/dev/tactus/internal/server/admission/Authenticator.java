package dev.tactus.internal.server.admission;

import dev.tactus.game.Reason;
import dev.tactus.internal.codec.PasswordDecoder;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.secure.HandshakeSteps;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.secure.PasswordExchange;
import dev.tactus.internal.secure.PasswordStep;
import dev.tactus.internal.server.connection.Connection;
import dev.tactus.internal.server.connection.Login;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.match.Counter;
import java.net.InetAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the client of one connection has proved: its key, and then the password. It hands the login to the
 * {@link AdmissionControl}.
 */
final class Authenticator implements Connection.LoginHandler {
    private static final Refusal WRONG = new Refusal(Reason.WRONG_PASSWORD, "The password is wrong.");
    private static final Refusal UNEXPECTED = new Refusal(
            Reason.WRONG_PASSWORD,
            "This client has a password and the server has none, so it may be another server."
                    + " To join it all the same, leave the password out.");

    private final Platform platform;
    private final Optional<String> password;
    private final AdmissionControl admission;
    private final HandshakeSteps steps;
    private final InetAddress address;
    private final String fingerprint;
    private final byte[] handshakeHash;

    /** Set while the client owes its proof. */
    private @Nullable PasswordExchange challenged;

    private boolean requested;
    private boolean knowsPassword;

    Authenticator(
            Platform platform,
            Optional<String> password,
            AdmissionControl admission,
            HandshakeSteps steps,
            InetAddress address,
            String fingerprint,
            byte[] handshakeHash) {
        this.platform = platform;
        this.password = password;
        this.admission = admission;
        this.steps = steps;
        this.address = address;
        this.fingerprint = fingerprint;
        this.handshakeHash = handshakeHash;
    }

    @Override
    public void onPassword(Connection connection, PasswordDecoder message, long nowNs) {
        PasswordExchange exchange = challenged;
        if (exchange == null) {
            MalformedException.require(!requested, "a password message out of turn");
            PasswordStep.REQUEST.decode(message);
            requested = true;
            challenge(connection, nowNs);
        } else {
            challenged = null;
            byte[] proof = PasswordStep.PROOF.decode(message);
            steps.run(() -> {
                Optional<byte[]> confirmation = exchange.confirm(proof);
                return atNs -> answer(connection, confirmation, atNs);
            });
        }
    }

    @Override
    public void onLogin(Connection connection, Login login, long nowNs) {
        MalformedException.require(!login.derived || platform.isInMemory(), "a key for offline play");
        String knownAs = login.derived ? Identity.derivedFingerprint(fingerprint) : fingerprint;
        admission.onLogin(connection, login, knownAs, address, knowsPassword, nowNs);
    }

    @Override
    public void onOverdue(Connection connection, long nowNs) {
        admission.hookRunner().abandonOverdue(connection, nowNs);
    }

    private void challenge(Connection connection, long nowNs) {
        if (password.isEmpty()) {
            connection.refuse(UNEXPECTED, nowNs);
        } else if (!admission.guesses().allowsPassword(address, fingerprint, nowNs)) {
            connection.refuse(GuessLimit.EXCEEDED, nowNs);
        } else {
            steps.run(() -> {
                PasswordExchange exchange = new PasswordExchange(password.get(), handshakeHash, platform::randomBytes);
                byte[] challenge = exchange.challenge();
                return atNs -> {
                    challenged = exchange;
                    connection.send(PasswordStep.CHALLENGE, challenge);
                };
            });
        }
    }

    private void answer(Connection connection, Optional<byte[]> confirmation, long nowNs) {
        GuessLimit guesses = admission.guesses();
        if (!guesses.allowsPassword(address, fingerprint, nowNs)) {
            connection.refuse(GuessLimit.EXCEEDED, nowNs);
        } else if (confirmation.isEmpty()) {
            platform.counters().increment(Counter.WRONG_PASSWORDS);
            guesses.onWrongPassword(address, fingerprint, nowNs);
            connection.refuse(WRONG, nowNs);
        } else {
            knowsPassword = true;
            guesses.onRightPassword(fingerprint);
            connection.send(PasswordStep.CONFIRMATION, confirmation.get());
        }
    }
}
