package dev.tactus.internal.client.network;

import dev.tactus.internal.client.shared.ClientInbox;
import dev.tactus.internal.client.shared.ConnectionPhase;
import dev.tactus.internal.client.shared.ConnectionState;
import dev.tactus.internal.client.shared.Timeline;
import dev.tactus.internal.link.ControlStream;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Writes the login of one link. */
final class LoginSender {
    private final ClientCredentials credentials;
    private final ConnectionState state;
    private final ClientInbox inbox;
    private final boolean showsToken;
    private final BooleanSupplier isKnownThere;

    LoginSender(
            ClientCredentials credentials,
            ConnectionState state,
            ClientInbox inbox,
            boolean showsToken,
            BooleanSupplier isKnownThere) {
        this.credentials = credentials;
        this.state = state;
        this.inbox = inbox;
        this.showsToken = showsToken;
        this.isKnownThere = isKnownThere;
    }

    /** How many seats the login asks for. */
    int players() {
        return credentials.players();
    }

    /** Queues its messages, and returns whether they fitted. */
    boolean send(ControlStream control, @Nullable Timeline resumable) {
        boolean fitted = true;
        for (int local = 1; local < players(); local++) {
            fitted &= control.send(credentials.encodeLocalJoin(control.draft(), local, inbox.joinData(local)));
        }
        boolean returning = state.lastOpenPhase() != ConnectionPhase.CONNECTING && isKnownThere.getAsBoolean();
        return fitted
                && control.send(
                        credentials.encodeLogin(control.draft(), returning, showsToken, resumable, inbox.joinData(0)));
    }
}
