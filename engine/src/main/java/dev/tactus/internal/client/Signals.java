package dev.tactus.internal.client;

import dev.tactus.config.Settings;
import dev.tactus.game.Limits;
import dev.tactus.internal.link.SignalFrames;
import dev.tactus.internal.replica.EngineState;
import dev.tactus.internal.signal.SignalExchange;
import dev.tactus.internal.signal.SignalTable;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.ClientListener;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A client's own signal on its way to the network thread, and the others' on their way to the game's. */
final class Signals {
    private final SignalTable own = new SignalTable(1);
    private final SignalTable others = new SignalTable(Protocol.MAX_SEATS);

    // The game's thread has these to itself.
    private final byte[] bytes = new byte[Limits.SIGNAL_BYTES];
    private final UnsafeBuffer value = new UnsafeBuffer(bytes);
    private long[] toldVersions = new long[0];
    private long toldChanges;
    private long toldTick;

    /** Sets the player's signal, and returns whether it has changed. For the game's thread. */
    boolean put(DirectBuffer buffer, int offset, int length) {
        return own.put(0, buffer, offset, length);
    }

    /** Tells the game what has changed since the last call, of the players whom its state has by now. */
    void deliver(ClientListener<?> listener, EngineState confirmed, BooleanSupplier isOpen) {
        long changes = others.changes();
        if (changes == toldChanges && confirmed.tick() == toldTick) {
            return;
        }
        toldChanges = changes;
        toldTick = confirmed.tick();
        int used = others.used();
        if (toldVersions.length < used) {
            toldVersions = Arrays.copyOf(toldVersions, used);
        }
        for (int player = 0; player < used && isOpen.getAsBoolean(); player++) {
            long version = confirmed.roster().isPresent(player) ? others.version(player) : SignalTable.NONE;
            long told = toldVersions[player];
            // A signal that is being replaced counts as another change, and is told next time.
            int length = version == told ? -1 : others.copy(player, version, bytes);
            if (length >= 0) {
                toldVersions[player] = version;
                value.wrap(bytes, 0, length);
                tell(listener, player, told);
            }
        }
    }

    /** The signals of a new link, on which the server starts afresh. For the network thread. */
    SignalFrames open(Context context) {
        for (int player = 0; player < others.used(); player++) {
            others.clear(player);
        }
        SignalExchange.Endpoint post = new SignalExchange.Endpoint() {
            @Override
            public boolean shows(int player) {
                return context.bulletin().welcomed;
            }

            @Override
            public long changes() {
                return shows(0) ? 1 : 0;
            }

            @Override
            public void onSignal(int player, DirectBuffer signal) {
                if (others.put(player, signal, 0, signal.capacity())) {
                    context.platform().wakeCaller();
                }
            }
        };
        return new SignalExchange(own, post, Protocol.MAX_SEATS, context.get(Settings.SIGNAL_RATE));
    }

    private void tell(ClientListener<?> listener, int player, long toldBefore) {
        if (value.capacity() == 0) {
            listener.onLeaveView(player);
            return;
        }
        if (toldBefore == SignalTable.NONE) {
            listener.onEnterView(player);
        }
        listener.onSignal(player, value);
    }
}
