package dev.tactus.internal.client.network;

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
    private final SignalTable others;
    private boolean welcomed;
    private boolean emptied;

    ClientSignalEndpoint(Platform platform, SignalTable others) {
        this.platform = platform;
        this.others = others;
    }

    /** The client plays on this link. */
    void onWelcome() {
        welcomed = true;
        empty();
    }

    @Override
    public boolean shows(int player) {
        return welcomed;
    }

    @Override
    public long changes() {
        return shows(0) ? 1 : 0;
    }

    @Override
    public void onSignal(int player, DirectBuffer signal) {
        empty();
        if (others.put(player, signal, 0, signal.capacity())) {
            platform.wakeCaller();
        }
    }

    /** The server sends every signal again on a new link. Until it begins, those of the link before still hold. */
    private void empty() {
        for (int player = 0; !emptied && player < others.used(); player++) {
            others.clear(player);
        }
        emptied = true;
    }
}
