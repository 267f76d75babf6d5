package dev.tactus.internal.client.game;

import dev.tactus.internal.client.shared.Timeline;
import dev.tactus.internal.wire.MalformedException;
import org.agrona.collections.LongArrayQueue;

/** Compares this client's hashes with the server's, which come some ticks later and in the same order. */
final class HashCheck {
    /** What {@link #differingTick} returns while all agree. */
    static final long NONE = -1;

    /** A server that lets this many go unanswered is not checking. */
    private static final int MAX_UNCHECKED = 1 << 20;

    /** Three entries a hash, since the queue cannot hold every long: tick, high half, low half. */
    private final LongArrayQueue own = new LongArrayQueue(256, -1);

    private final Timeline timeline;
    private final long snapshotTick;
    private long agreeingTick;
    private long differingTick = NONE;

    HashCheck(Timeline timeline, long snapshotTick) {
        this.timeline = timeline;
        this.snapshotTick = snapshotTick;
        agreeingTick = snapshotTick;
    }

    void onOwn(long tick, long hash) {
        MalformedException.require(own.size() < 3 * MAX_UNCHECKED, "bundles without hashes");
        own.offerLong(tick);
        own.offerLong(hash >>> Integer.SIZE);
        own.offerLong(hash & 0xFFFF_FFFFL);
    }

    /** Returns whether there was something to compare. A tick that only one side hashed is a difference too. */
    boolean onServer(long tick, long hash) {
        if (tick <= snapshotTick || differingTick != NONE) {
            return false;
        }
        if (own.peekLong() != tick) {
            // The hashes up to a takeover were another server's to send, so some may never come and some twice.
            long takeoverTick = timeline.takeoverTick();
            skipUpTo(Math.min(takeoverTick, tick - 1));
            if (tick <= takeoverTick && own.peekLong() != tick) {
                return false;
            }
        }
        if (own.isEmpty()) {
            differingTick = tick;
            return true;
        }
        long ownTick = own.pollLong();
        long ownHash = own.pollLong() << Integer.SIZE | own.pollLong();
        if (ownTick != tick || ownHash != hash) {
            differingTick = Math.min(ownTick, tick);
        } else {
            agreeingTick = tick;
        }
        return true;
    }

    /** The server has sent its last hash, so any of this side's that is left has no counterpart. */
    void onClosed() {
        skipUpTo(timeline.takeoverTick());
        if (differingTick == NONE && !own.isEmpty()) {
            differingTick = own.peekLong();
        }
    }

    /** The last tick at which the two are known to agree. */
    long agreeingTick() {
        return agreeingTick;
    }

    /** The first checked tick at which the two differ. */
    long differingTick() {
        return differingTick;
    }

    private void skipUpTo(long tick) {
        while (!own.isEmpty() && own.peekLong() <= tick) {
            own.pollLong();
            own.pollLong();
            own.pollLong();
        }
    }
}
