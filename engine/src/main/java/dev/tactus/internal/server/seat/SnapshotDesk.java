package dev.tactus.internal.server.seat;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.match.ServerCopy;
import dev.tactus.internal.snapshot.Packed;
import dev.tactus.internal.state.StateBytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Serves the feeds of one match that need a snapshot. One is made at a time, and all who wait share it. The copy's thread
 * saves the state, slow work packs it, and the network thread only sends.
 */
final class SnapshotDesk {
    private final List<Feed> waiting = new ArrayList<>();
    private final List<Transfer> transfers = new ArrayList<>();
    private final Context context;
    private final ServerCopy<?> copy;
    private final int maxTransfers;
    private final int maxBytes;
    private volatile int expectedBytes = 64 * 1024;
    private boolean making;

    SnapshotDesk(Context context, ServerCopy<?> copy) {
        this.context = context;
        this.copy = copy;
        maxTransfers = context.get(Settings.SNAPSHOT_MAX_TRANSFERS);
        maxBytes = context.get(Settings.SNAPSHOT_MAX_SIZE);
    }

    void request(Feed feed) {
        waiting.removeIf(Feed::isStopped);
        if (!waiting.contains(feed)) {
            waiting.add(feed);
        }
        makeIfWanted();
    }

    /** Whether somebody waits for a transfer's place. */
    boolean isQueueing() {
        return !waiting.isEmpty() && !transfers.isEmpty();
    }

    /** Frees the places of transfers that have ended. */
    void sweep(long nowNs) {
        if (!waiting.isEmpty()) {
            waiting.removeIf(Feed::isStopped);
        }
        boolean othersWait = !waiting.isEmpty() && transfers.size() >= maxTransfers;
        for (int i = transfers.size() - 1; i >= 0; i--) {
            transfers.get(i).check(othersWait, nowNs);
            if (transfers.get(i).isClosed()) {
                transfers.remove(i);
            }
        }
        makeIfWanted();
    }

    private void makeIfWanted() {
        if (making || waiting.isEmpty() || transfers.size() >= maxTransfers) {
            return;
        }
        making = true;
        // Only those who asked before now are served: to a later one this state could be older than its own.
        List<Feed> served = List.copyOf(waiting);
        copy.visit(
                (replica, position) -> {
                    try {
                        StateBytes state = new StateBytes(expectedBytes, maxBytes);
                        replica.save(state);
                        expectedBytes = state.size() + state.size() / 16;
                        long tick = replica.state().tick();
                        context.platform()
                                .slowWork()
                                .execute(() -> context.mailbox().post(pack(served, state, tick, position)));
                    } catch (StateBytes.TooLargeException e) {
                        context.mailbox().post(refuse(served, "snapshot.max-size, " + maxBytes + " bytes"));
                    } catch (OutOfMemoryError e) {
                        context.mailbox().post(refuse(served, "memory allows"));
                    }
                },
                () -> {});
    }

    private LongConsumer pack(List<Feed> served, StateBytes state, long tick, long position) {
        try {
            Snapshot snapshot = new Snapshot(tick, position, Packed.of(state.array(), state.size()));
            return nowNs -> offer(served, snapshot, nowNs);
        } catch (OutOfMemoryError e) {
            return refuse(served, "memory allows");
        }
    }

    private void offer(List<Feed> served, Snapshot snapshot, long nowNs) {
        for (Feed feed : served) {
            if (feed.isStopped()) {
                waiting.remove(feed);
            } else if (feed.canUse(snapshot) && (!snapshot.isLarge() || transfers.size() < maxTransfers)) {
                waiting.remove(feed);
                Transfer transfer = feed.offer(snapshot, nowNs);
                if (transfer != null) {
                    transfers.add(transfer);
                }
            }
        }
        making = false;
        makeIfWanted();
    }

    private LongConsumer refuse(List<Feed> served, String limit) {
        return nowNs -> {
            Refusal refusal = new Refusal(Reason.TOO_LARGE, "The world is larger than the server's " + limit + ".");
            served.forEach(feed -> feed.refuse(refusal));
            waiting.removeAll(served);
            making = false;
        };
    }
}
