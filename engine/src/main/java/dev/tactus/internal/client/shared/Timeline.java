package dev.tactus.internal.client.shared;

import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.internal.wire.Protocol;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot and the unbroken run of bundles after it. The network thread fills the ring, and calls {@link #scan},
 * {@link #setServerTick} and {@link #setRepair}. The game's thread reads the ring and calls {@link #onStepped}.
 */
@ThreadSafe
public final class Timeline {
    private final long epoch;
    private final IncomingSnapshot snapshot;
    private final StreamBuffer bundles;
    private volatile @Nullable IncomingSnapshot repair;
    private volatile long receivedTick;
    private volatile long receivedNs;
    private volatile long serverTick;
    private volatile long steppedTick;
    private volatile long takeoverTick;
    private volatile boolean mayBeUndone;

    // Only the network thread uses these three.
    private final RecordReader scanner = new RecordReader(Protocol.BUNDLE_BYTES);
    private long scanned;
    private long generation;

    /** A timeline whose first bundle will lie at {@code position} of the bundle stream. */
    public Timeline(long epoch, long snapshotTick, long position) {
        this.epoch = epoch;
        snapshot = new IncomingSnapshot(snapshotTick);
        bundles = new StreamBuffer(Protocol.BUNDLE_WINDOW_BYTES, position);
        scanned = position;
        receivedTick = snapshotTick;
        serverTick = snapshotTick;
        steppedTick = snapshotTick;
    }

    /** Tells this timeline's match from the room's others. */
    public long epoch() {
        return epoch;
    }

    /** That of the server from which the newest bundles came. Only the network thread uses it. */
    public long generation() {
        return generation;
    }

    /** The bundles come from this welcome's server from now on. Call it before the first of them. */
    public void onWelcome(Welcome welcome) {
        generation = welcome.generation();
        long latest = Math.max(takeoverTick, welcome.sinceTick());
        takeoverTick = latest;
    }

    /** The latest tick after which a server has taken the match over, or 0. The game may not have its welcome yet. */
    public long takeoverTick() {
        return takeoverTick;
    }

    /** Whether its host allows migration, so that a successor may go on from an earlier tick. */
    public boolean mayBeUndone() {
        return mayBeUndone;
    }

    public void setMayBeUndone(boolean value) {
        mayBeUndone = value;
    }

    public IncomingSnapshot snapshot() {
        return snapshot;
    }

    public StreamBuffer bundles() {
        return bundles;
    }

    /** The latest snapshot that the server has sent to repair a desync. */
    public @Nullable IncomingSnapshot repair() {
        return repair;
    }

    public void setRepair(IncomingSnapshot value) {
        repair = value;
    }

    /** Counts the bundles that have become whole, and returns whether there were any. */
    public boolean scan(long nowNs) {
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

    /** The last tick whose bundle is whole. */
    public long receivedTick() {
        return receivedTick;
    }

    /** When that bundle became whole. */
    public long receivedNs() {
        return receivedNs;
    }

    /** The server says that it has closed this tick. */
    public void setServerTick(long tick) {
        serverTick = tick;
    }

    public long steppedTick() {
        return steppedTick;
    }

    public void onStepped(long tick) {
        steppedTick = tick;
    }

    /** Bundles that are whole and not stepped. */
    public long waitingTicks() {
        return receivedTick - steppedTick;
    }

    /** Ticks known to be closed and not stepped. */
    public long ticksBehind() {
        return Math.max(serverTick, receivedTick) - steppedTick;
    }
}
