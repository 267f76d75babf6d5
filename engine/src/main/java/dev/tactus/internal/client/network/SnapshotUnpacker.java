package dev.tactus.internal.client.network;

import dev.tactus.game.Reason;
import dev.tactus.internal.client.shared.ClientInbox;
import dev.tactus.internal.client.shared.ClientStatus;
import dev.tactus.internal.client.shared.IncomingSnapshot;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.snapshot.PackedState;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.match.Counter;

/**
 * The network thread hands this a downloaded snapshot. A worker unpacks it, and wakes the game or makes the client
 * leave.
 */
@ThreadSafe
final class SnapshotUnpacker {
    static final String NO_MEMORY = "The world does not fit in this client's memory.";

    private final Platform platform;
    private final ClientInbox inbox;

    SnapshotUnpacker(Platform platform, ClientInbox inbox) {
        this.platform = platform;
        this.inbox = inbox;
    }

    void unpack(PackedState packed, IncomingSnapshot into) {
        platform.slowWork().execute(() -> {
            try {
                into.onUnpacked(packed.unpack());
                platform.wakeCaller();
            } catch (MalformedException e) {
                platform.counters().increment(Counter.MALFORMED);
                inbox.postLeave(Reason.BAD_DATA, ClientStatus.badData(MalformedException.describe(e)));
            } catch (OutOfMemoryError e) {
                inbox.postLeave(Reason.TOO_LARGE, NO_MEMORY);
            } catch (Throwable e) {
                inbox.postLeave(Reason.FAILED, "Unpacking the world failed: " + e);
            }
        });
    }
}
