package dev.tactus.internal.client.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.tactus.game.Reason;
import dev.tactus.match.Status;
import org.junit.jupiter.api.Test;

class ConnectionStateTest {
    private final ConnectionState state = new ConnectionState(() -> {});

    @Test
    void aClientThatWasNeverWelcomedCannotReconnect() {
        assertThatIllegalStateException().isThrownBy(() -> state.moveTo(ConnectionPhase.RECONNECTING));
    }

    @Test
    void aClientCannotEndWithoutAReason() {
        assertThatIllegalStateException().isThrownBy(() -> state.moveTo(ConnectionPhase.STOPPING));
    }

    @Test
    void anEndedClientNeverOpensAgainAndKeepsItsReason() {
        Status left = ClientStatus.closed(Reason.GOODBYE, "");
        state.end(ConnectionPhase.LEAVING, left);

        assertThatIllegalStateException().isThrownBy(() -> state.moveTo(ConnectionPhase.CONNECTED));
        assertThatIllegalStateException()
                .isThrownBy(() -> state.end(ConnectionPhase.STOPPING, ClientStatus.closed(Reason.KICKED, "")));
        state.moveTo(ConnectionPhase.STOPPED);
        assertThat(state.endStatus()).isSameAs(left);
    }
}
