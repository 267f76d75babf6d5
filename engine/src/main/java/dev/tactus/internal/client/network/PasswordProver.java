package dev.tactus.internal.client.network;

import dev.tactus.game.Reason;
import dev.tactus.internal.codec.PasswordDecoder;
import dev.tactus.internal.link.ControlStream;
import dev.tactus.internal.secure.HandshakeSteps;
import dev.tactus.internal.secure.PasswordExchange;
import dev.tactus.internal.secure.PasswordStep;
import dev.tactus.internal.wire.MalformedException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The client's side of the password exchange on one link. */
final class PasswordProver {
    private static final String UNPROVEN = "The server has not proved that it knows the password.";

    private final ServerTrust trust;
    private final ConnectionEvents events;
    private final HandshakeSteps steps;
    private final PasswordExchange exchange;
    private @Nullable PasswordStep expected;

    PasswordProver(ServerTrust trust, ConnectionEvents events, HandshakeSteps steps, PasswordExchange exchange) {
        this.trust = trust;
        this.events = events;
        this.steps = steps;
        this.exchange = exchange;
    }

    void start(ControlStream control) {
        expected = PasswordStep.CHALLENGE;
        control.send(PasswordStep.REQUEST.encode(control.draft(), new byte[0]));
    }

    /** Takes the server's message, and returns whether the server has now proved that it knows the password. */
    boolean onMessage(PasswordDecoder message, ControlStream control) {
        PasswordStep step = expected;
        if (step == null) {
            throw new MalformedException("a password message out of turn");
        }
        expected = null;
        byte[] value = step.decode(message);
        if (step == PasswordStep.CHALLENGE) {
            steps.run(() -> {
                Optional<byte[]> proof = exchange.prove(value);
                return nowNs -> send(proof, control);
            });
            return false;
        }
        boolean confirmed = exchange.isConfirmedBy(value);
        if (confirmed) {
            trust.onPasswordConfirmed();
        } else {
            refuseServer();
        }
        return confirmed;
    }

    void refuseServer() {
        events.end(Reason.WRONG_PASSWORD, UNPROVEN);
    }

    private void send(Optional<byte[]> proof, ControlStream control) {
        if (proof.isPresent() && trust.takePasswordAttempt()) {
            expected = PasswordStep.CONFIRMATION;
            control.send(PasswordStep.PROOF.encode(control.draft(), proof.get()));
        } else {
            refuseServer();
        }
    }
}
