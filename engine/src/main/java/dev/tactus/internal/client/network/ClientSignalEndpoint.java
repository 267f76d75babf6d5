package dev.tactus.internal.client.network;

import dev.tactus.internal.client.shared.ConnectionPhase;
import dev.tactus.internal.client.shared.ConnectionState;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.signal.SignalExchange;
import dev.tactus.internal.signal.SignalTable;
import org.agrona.DirectBuffer;

/**
 * The client's end of one link's signals. It sends its own once it has been welcomed, and stores the others' for the
 * game.
 */
final class ClientSignalEndpoint implements SignalExchange.Endpoint {
    private final Platform platform;
    private final ConnectionState state;
    private final SignalTable others;

    /** Empties the table, since the server sends every signal again on a new link. */
    ClientSignalEndpoint(Platform platform, ConnectionState state, SignalTable others) {
        this.platform = platform;
        this.state = state;
        this.others = others;
        for (int player = 0; player < others.used(); player++) {
            others.clear(player);
        }
    }

    @Override
    public boolean shows(int player) {
        return state.lastOpenPhase() == ConnectionPhase.CONNECTED;
    }

    @Override
    public long changes() {
        return shows(0) ? 1 : 0;
    }

    @Override
    public void onSignal(int player, DirectBuffer signal) {
        if (others.put(player, signal, 0, signal.capacity())) {
            platform.wakeCaller();
        }
    }
}
