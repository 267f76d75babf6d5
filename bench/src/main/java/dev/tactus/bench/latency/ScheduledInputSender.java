package dev.tactus.bench.latency;

import dev.tactus.bench.harness.TaskGroup;
import java.io.IOException;
import java.util.function.LongSupplier;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * One player's game loop. It is an open loop: each input is sent when it is due, even if earlier ones have not come
 * back.
 */
final class ScheduledInputSender {
    /**
     * The loop spins for this long before an input is due. A sleep overshoots, which would count as the contender's
     * latency.
     */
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

    /** One frame: sends what has become due since the last, and steps what has come. */
    void frame() throws IOException {
        sendDue();
        peer.poll();
    }

    boolean hasSentAll() {
        return next == dueOffsetsNs.length;
    }

    /** Returns false if the send queue is full. That input stays due, so its wait counts as the contender's latency. */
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
        return hasSentAll() ? Long.MAX_VALUE : startNs + dueOffsetsNs[next] - clockNs.getAsLong();
    }
}
