package dev.tactus.bench.latency;

import dev.tactus.bench.harness.TaskGroup;
import java.io.IOException;
import java.util.function.LongSupplier;
import org.agrona.concurrent.UnsafeBuffer;

/** One player's game loop. It is open: inputs fall due on their schedule, whatever became of earlier ones. */
final class ScheduledInputSender {
    /** A wait overshoots by tens of microseconds, which would be charged to the contender. So the end is spun. */
    private static final long SPIN_NS = 100_000;

    private final LatencyContender.Peer peer;
    private final int player;
    private final long[] dueOffsetsNs;
    private final long startNs;
    private final LongSupplier clockNs;
    private final UnsafeBuffer payload = new UnsafeBuffer(new byte[InputTimestamps.PAYLOAD_BYTES]);
    private int next;

    ScheduledInputSender(
            LatencyContender.Peer peer, int player, long[] dueOffsetsNs, long startNs, LongSupplier clockNs) {
        this.peer = peer;
        this.player = player;
        this.dueOffsetsNs = dueOffsetsNs;
        this.startNs = startNs;
        this.clockNs = clockNs;
    }

    /** Sends what is due, steps what has come, and waits for either. */
    void cycle() throws IOException {
        boolean allSent = sendDue();
        peer.poll();
        long waitNs = allSent ? untilDueNs() - SPIN_NS : SPIN_NS;
        if (waitNs > 0) {
            peer.await(Math.min(waitNs, TaskGroup.MAX_WAIT_NS));
        }
    }

    /** An input that finds no room stays due, so its wait counts against the contender. */
    private boolean sendDue() throws IOException {
        for (; untilDueNs() <= 0; next++) {
            InputTimestamps.encode(payload, player, next);
            if (!peer.send(payload)) {
                return false;
            }
        }
        return true;
    }

    private long untilDueNs() {
        return next == dueOffsetsNs.length ? Long.MAX_VALUE : startNs + dueOffsetsNs[next] - clockNs.getAsLong();
    }
}
