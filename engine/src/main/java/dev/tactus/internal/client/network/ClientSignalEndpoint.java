package dev.tactus.internal.client.network;

import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.signal.SignalExchange;
import dev.tactus.internal.signal.SignalTable;
import java.util.HashMap;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The client's end of one link's signals. It sends its own once it has been welcomed, and stores the others' for the
 * game.
 */
final class ClientSignalEndpoint implements SignalExchange.Endpoint {
    private final Platform platform;
    private final SignalTable others;
    private boolean welcomed;

    /** What came before the welcome. The client may never take that up, and play on another link. */
    private final Map<Integer, DirectBuffer> early = new HashMap<>();

    ClientSignalEndpoint(Platform platform, SignalTable others) {
        this.platform = platform;
        this.others = others;
    }

    /** The client plays on this link, on which the server sends every signal again. */
    void onWelcome() {
        for (int player = 0; !welcomed && player < others.used(); player++) {
            others.clear(player);
        }
        welcomed = true;
        early.forEach(this::onSignal);
        early.clear();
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
        if (!welcomed) {
            byte[] copy = new byte[signal.capacity()];
            signal.getBytes(0, copy);
            early.put(player, new UnsafeBuffer(copy));
        } else if (others.put(player, signal, 0, signal.capacity())) {
            platform.wakeCaller();
        }
    }
}
