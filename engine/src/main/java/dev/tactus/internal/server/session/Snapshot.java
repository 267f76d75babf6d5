package dev.tactus.internal.server.session;

import dev.tactus.internal.snapshot.PackedState;
import dev.tactus.internal.wire.Protocol;

/** The state after a tick, and the position of the next tick's bundle. */
public record Snapshot(long tick, long position, PackedState packed) {
    boolean isLarge() {
        return packed.length() > Protocol.SMALL_SNAPSHOT_BYTES;
    }
}
