package dev.tactus.internal.server.room;

import dev.tactus.internal.server.connection.Refusal;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * The host waits: for the room that it asked for to load, or for another room of that name to finish opening or
 * closing.
 */
record HostWaiter(Consumer<Throwable> onRefused, LongConsumer next, boolean isOwnLoad) implements RoomWaiter {
    @Override
    public boolean hasGone() {
        return false;
    }

    @Override
    public void retry(long nowNs) {
        next.accept(nowNs);
    }

    @Override
    public void onFailure(Refusal refusal, Throwable cause, long nowNs) {
        if (isOwnLoad) {
            onRefused.accept(cause);
        } else {
            next.accept(nowNs);
        }
    }
}
