package dev.tactus.internal.client.game;

import dev.tactus.game.Limits;
import dev.tactus.internal.replica.EngineState;
import dev.tactus.internal.signal.SignalTable;
import dev.tactus.match.ClientListener;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.agrona.concurrent.UnsafeBuffer;

/** Tells the listener how the other players' signals have changed. */
final class SignalReporter {
    private final SignalTable others;
    private final byte[] bytes = new byte[Limits.SIGNAL_BYTES];
    private final UnsafeBuffer value = new UnsafeBuffer(bytes);
    private long[] toldVersions = new long[0];
    private long toldChanges;
    private long toldTick;

    SignalReporter(SignalTable others) {
        this.others = others;
    }

    /** Reports the changes since the last call. A signal waits until its player is in the confirmed state. */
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
