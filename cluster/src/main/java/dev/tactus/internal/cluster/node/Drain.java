package dev.tactus.internal.cluster.node;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Decides when a drain is over, and tells those who wait for it. */
final class Drain {
    /** Supervisors such as Kubernetes kill a process 30 seconds after they asked it to stop. */
    static final long LIMIT_NS = 20_000_000_000L;

    /** An outage of etcd that has lasted this long is not waited out. */
    private static final long OUTAGE_NS = 3_000_000_000L;

    /** After the last room has gone, its clients need a moment to hear where. */
    private static final long SETTLE_NS = 300_000_000L;

    private record Waiter(CompletableFuture<Boolean> answer, long sinceNs) {}

    private final List<Waiter> waiters = new ArrayList<>();
    private final Executor replies;
    private long busyNs = Long.MIN_VALUE / 2;

    Drain(Executor replies) {
        this.replies = replies;
    }

    void await(CompletableFuture<Boolean> answer, long nowNs) {
        waiters.add(new Waiter(answer, nowNs));
    }

    boolean isAwaited() {
        return !waiters.isEmpty();
    }

    /**
     * Answers if there is nothing more to wait for.
     *
     * @param rooms how many are left
     * @param isInTransit whether a further room is arriving or closing, which is worth waiting out an outage for. That
     *     includes a room whose primary has failed, since this standby then has its only copy
     * @param isProgressing whether a room can still move, or another server has yet to replace this one as a standby
     */
    void check(int rooms, boolean isInTransit, boolean isProgressing, long outageNs, long nowNs) {
        if (isInTransit || (isProgressing && outageNs < OUTAGE_NS)) {
            busyNs = nowNs;
        }
        waiters.removeIf(waiter -> {
            boolean isOver = nowNs - busyNs >= SETTLE_NS || nowNs - waiter.sinceNs() >= LIMIT_NS;
            if (isOver) {
                replies.execute(() -> waiter.answer().complete(rooms == 0 && !isInTransit));
            }
            return isOver;
        });
    }
}
