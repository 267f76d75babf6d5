package dev.tactus.internal.cluster.etcd;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Simulation;
import dev.tactus.internal.cluster.node.ClusterNode;
import dev.tactus.internal.cluster.record.RecordStore;
import dev.tactus.internal.monitor.ClusterFigures;
import dev.tactus.internal.shutdown.ForwardingServer;
import dev.tactus.match.Server;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import org.agrona.CloseHelper;
import org.agrona.LangUtil;

/**
 * A server that moves its rooms away before it closes, and leaves the cluster's list afterwards.
 *
 * @param <S> the game's state
 */
final class DrainingServer<S extends Simulation> extends ForwardingServer<S> {
    private static final long STEP_NS = 2_000_000;

    /** The network thread renews its figures ten times a second. After this long without, it no longer runs. */
    private static final long STALL_NS = 5_000_000_000L;

    /** Longer than the drain's own limit. */
    private static final Duration DRAIN = Duration.ofSeconds(25);

    private final ClusterNode node;
    private final RecordStore store;
    private final boolean isInline;
    private volatile boolean drained;

    DrainingServer(Server<S> server, ClusterNode node, RecordStore store, Settings settings) {
        super(server);
        this.node = node;
        this.store = store;
        isInline = settings.get(Settings.THREADING) == Threading.INLINE;
    }

    /** Waits until the server is part of the cluster. If it cannot be, this closes it and throws the cause. */
    void awaitJoin(Duration limit) {
        try {
            await(node.joined(), limit);
            node.joined().getNow(false);
        } catch (RuntimeException | Error e) {
            // It has no rooms to move.
            drained = true;
            CloseHelper.quietClose(this);
            LangUtil.rethrowUnchecked(e instanceof CompletionException ? e.getCause() : e);
        }
    }

    @Override
    protected void closeBy(Runnable closing) {
        try {
            if (!drained) {
                await(node.drain(), DRAIN);
            }
        } finally {
            drained = true;
            super.closeBy(closing);
        }
    }

    @Override
    protected void afterClose() {
        store.close();
    }

    @SuppressWarnings("ReferenceEquality") // Equal figures that are new are a sign of life too.
    private void await(CompletableFuture<Boolean> done, Duration limit) {
        long startNs = System.nanoTime();
        long movedNs = startNs;
        ClusterFigures figures = node.figures();
        while (!done.isDone()
                && System.nanoTime() - movedNs < STALL_NS
                && System.nanoTime() - startNs < limit.toNanos()
                && !Thread.currentThread().isInterrupted()) {
            if (figures != node.figures()) {
                figures = node.figures();
                movedNs = System.nanoTime();
            }
            if (isInline) {
                await(STEP_NS);
                poll();
            } else {
                LockSupport.parkNanos(STEP_NS);
            }
        }
    }
}
