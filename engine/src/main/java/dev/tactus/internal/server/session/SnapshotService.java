package dev.tactus.internal.server.session;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.log.BundleLog;
import dev.tactus.internal.server.simulation.SimulationRunner;
import dev.tactus.match.Counter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Serves the clients of a room that need a snapshot. One is made at a time, and all who wait for it share it. */
public final class SnapshotService implements SnapshotJob.Listener {
    /** How long clients wait for a snapshot while the simulation steps nothing. */
    private static final long STALL_NS = 30_000_000_000L;

    private static final Refusal STALLED =
            new Refusal(Reason.ROOM_NOT_READY, "The game on the server has not answered for 30 seconds.");

    private final List<BundleSender> waiting = new ArrayList<>();
    private final List<BundleSender> transferring = new ArrayList<>();
    private final BundleLog log;
    private final SimulationRunner<?> simulation;
    private final Executor slowWork;
    private final Mailbox mailbox;
    private final Counters counters;
    private final int maxTransfers;
    private final int maxBytes;

    /**
     * The clients that get the snapshot which is being made, or null if none is. A client that asks later waits for the
     * next, since this one could be older than its own state.
     */
    private @Nullable List<BundleSender> served;

    private int expectedBytes = 64 * 1024;
    private long seenTick;
    private long progressNs;

    /** The service for the match that has this log. */
    public SnapshotService(
            BundleLog log,
            SimulationRunner<?> simulation,
            Settings settings,
            Executor slowWork,
            Mailbox mailbox,
            Counters counters) {
        this.log = log;
        this.simulation = simulation;
        this.slowWork = slowWork;
        this.mailbox = mailbox;
        this.counters = counters;
        maxTransfers = settings.get(Settings.SNAPSHOT_MAX_TRANSFERS);
        maxBytes = settings.get(Settings.SNAPSHOT_MAX_SIZE);
    }

    /** Makes a snapshot of all that is committed now, for a successor. A match that has failed gives no answer. */
    public void make(SnapshotJob.Listener listener) {
        simulation.withState(log, new SnapshotJob(slowWork, mailbox, expectedBytes, maxBytes, listener));
    }

    void request(BundleSender sender, long nowNs) {
        if (waiting.isEmpty()) {
            progressNs = nowNs;
        }
        waiting.removeIf(BundleSender::isStopped);
        if (!waiting.contains(sender)) {
            waiting.add(sender);
        }
        makeIfWanted();
    }

    /** Whether a client waits for a snapshot while another's is being transferred. */
    boolean isQueueing() {
        return !waiting.isEmpty() && !transferring.isEmpty();
    }

    /** Frees the places of transfers that have ended, and gives up on a simulation that has stalled. */
    void sweep(long nowNs) {
        if (!waiting.isEmpty()) {
            waiting.removeIf(BundleSender::isStopped);
        }
        boolean othersWait = !waiting.isEmpty() && transferring.size() >= maxTransfers;
        for (int i = transferring.size() - 1; i >= 0; i--) {
            transferring.get(i).checkTransfer(othersWait, nowNs);
            if (!transferring.get(i).isTransferring()) {
                transferring.remove(i);
            }
        }
        if (served == null || waiting.isEmpty() || seenTick != simulation.steppedTick()) {
            seenTick = simulation.steppedTick();
            progressNs = nowNs;
        } else if (nowNs - progressNs >= STALL_NS) {
            refuse(List.copyOf(waiting), STALLED);
        }
        makeIfWanted();
    }

    @Override
    public void onSnapshot(Snapshot snapshot, long nowNs) {
        expectedBytes = snapshot.packed().stateBytes() + snapshot.packed().stateBytes() / 16;
        for (BundleSender sender : Objects.requireNonNull(served)) {
            if (sender.isStopped()) {
                waiting.remove(sender);
            } else if (sender.canUse(snapshot) && (!snapshot.isLarge() || transferring.size() < maxTransfers)) {
                waiting.remove(sender);
                counters.increment(Counter.SNAPSHOTS);
                sender.offer(snapshot, nowNs);
                if (sender.isTransferring() && !transferring.contains(sender)) {
                    transferring.add(sender);
                }
            }
        }
        served = null;
        progressNs = nowNs;
        makeIfWanted();
    }

    @Override
    public void onNoSnapshot(Refusal refusal) {
        refuse(Objects.requireNonNull(served), refusal);
        served = null;
    }

    private void makeIfWanted() {
        if (served == null && !waiting.isEmpty() && transferring.size() < maxTransfers) {
            List<BundleSender> able =
                    waiting.stream().filter(sender -> !sender.isHeld()).toList();
            if (!able.isEmpty()) {
                served = able;
                make(this);
            }
        }
    }

    private void refuse(List<BundleSender> senders, Refusal refusal) {
        senders.forEach(sender -> sender.refuse(refusal));
        waiting.removeAll(senders);
    }
}
