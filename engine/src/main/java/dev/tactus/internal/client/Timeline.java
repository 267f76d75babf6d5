package dev.tactus.internal.client;

import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.Protocol;
import org.jspecify.annotations.Nullable;

/** A snapshot and the unbroken run of bundles after it. The network thread fills it, and the game's thread steps it. */
final class Timeline {
    final long epoch;
    final Incoming snapshot;
    final StreamBuffer bundles;

    /** The latest state that the server has sent to repair this timeline. */
    volatile @Nullable Incoming repair;

    /** The last tick whose bundle is whole, and when it became so. */
    volatile long receivedTick;

    volatile long receivedNs;

    /** The last tick that the server said it had closed. */
    volatile long serverTick;

    /** Written by the game's thread. */
    volatile long steppedTick;

    private final RecordReader scanner = new RecordReader(Protocol.BUNDLE_BYTES);
    private long scanned;

    Timeline(long epoch, long snapshotTick, long position) {
        this.epoch = epoch;
        snapshot = new Incoming(snapshotTick);
        bundles = new StreamBuffer(Protocol.BUNDLE_WINDOW_BYTES, position);
        scanned = position;
        receivedTick = snapshotTick;
        serverTick = snapshotTick;
        steppedTick = snapshotTick;
    }

    /** Counts the bundles that have become whole, and returns whether there were any. */
    boolean scan(long nowNs) {
        long count = 0;
        for (long next = scanner.after(bundles, scanned); next >= 0; next = scanner.after(bundles, scanned)) {
            scanned = next;
            count++;
        }
        if (count > 0) {
            receivedNs = nowNs;
            long tick = receivedTick + count;
            receivedTick = tick;
        }
        return count > 0;
    }

    /** Bundles that are whole and not stepped. */
    long waitingTicks() {
        return receivedTick - steppedTick;
    }

    /** Ticks known to be closed and not stepped. */
    long ticksBehind() {
        return Math.max(serverTick, receivedTick) - steppedTick;
    }
}
