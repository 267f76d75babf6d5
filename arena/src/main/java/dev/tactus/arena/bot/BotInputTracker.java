package dev.tactus.arena.bot;

import dev.tactus.match.Client;
import dev.tactus.match.Outcome;
import java.util.LinkedHashMap;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.agrona.DirectBuffer;
import org.agrona.collections.Long2LongHashMap;
import org.agrona.collections.LongArrayQueue;
import org.agrona.concurrent.UnsafeBuffer;

/** Follows each of a bot's inputs from the time at which it was due to its outcome. */
final class BotInputTracker {
    private static final long MISSING = Long.MIN_VALUE;
    private static final long MAX_LATENCY_NS = 3_600_000_000_000L;

    final Histogram latencyNs = new Histogram(1000, MAX_LATENCY_NS, 3);
    final Histogram predictedLatencyNs = new Histogram(1000, MAX_LATENCY_NS, 3);
    final CommandDigest digest = new CommandDigest();
    long commandsSent;
    long commandsApplied;
    long commandsUnknown;
    long onPredictedTick;

    private final BotListener listener;
    private final Long2LongHashMap heldDueNs = new Long2LongHashMap(MISSING);
    private final Long2LongHashMap commandDueNs = new Long2LongHashMap(MISSING);
    private final Long2LongHashMap predictedTicks = new Long2LongHashMap(MISSING);
    private final Long2LongHashMap predictedNs = new Long2LongHashMap(MISSING);
    private final Map<Long, DirectBuffer> unsettled = new LinkedHashMap<>();

    /**
     * The due times of held inputs that a newer one replaced. They count as stepped with it, or the slowest would be
     * left out.
     */
    private final LongArrayQueue supersededDueNs = new LongArrayQueue(MISSING);

    private long measuredFromNs;
    private long lost;

    BotInputTracker(BotListener listener) {
        this.listener = listener;
    }

    void measureFrom(long timeNs) {
        measuredFromNs = timeNs;
    }

    void onHeld(long id, long dueNs) {
        if (id != Client.NOT_QUEUED) {
            heldDueNs.put(id, dueNs);
        }
    }

    void onCommand(long id, long dueNs, DirectBuffer payload) {
        if (id == Client.NOT_QUEUED) {
            lost++;
            return;
        }
        commandDueNs.put(id, dueNs);
        byte[] copy = new byte[payload.capacity()];
        payload.getBytes(0, copy);
        unsettled.put(id, new UnsafeBuffer(copy));
        digest.add(payload);
        commandsSent++;
    }

    /**
     * Restarts the digest with the commands that are still outstanding, because the server restarts its own at each
     * join.
     */
    void onJoined() {
        digest.reset();
        unsettled.values().forEach(digest::add);
    }

    void onPredicted(long id, long tick, long nowNs) {
        predictedTicks.put(id, tick);
        predictedNs.put(id, nowNs);
    }

    void onOutcome(long id, Outcome outcome, long tick, long nowNs) {
        long commandNs = commandDueNs.remove(id);
        long heldNs = heldDueNs.remove(id);
        boolean asPredicted = predictedTicks.remove(id) == tick;
        // An input that was never predicted first becomes visible when it is confirmed.
        long shownNs = predictedNs.containsKey(id) ? predictedNs.remove(id) : nowNs;
        unsettled.remove(id);
        if (commandNs != MISSING && outcome == Outcome.APPLIED) {
            commandsApplied++;
            record(commandNs, shownNs, nowNs, asPredicted);
        } else if (heldNs != MISSING && outcome == Outcome.APPLIED) {
            while (!supersededDueNs.isEmpty() && supersededDueNs.peekLong() - heldNs <= 0) {
                record(supersededDueNs.pollLong(), shownNs, nowNs, false);
            }
            record(heldNs, shownNs, nowNs, asPredicted);
        } else if (heldNs != MISSING && outcome == Outcome.SUPERSEDED) {
            supersededDueNs.addLong(heldNs);
        } else if (outcome == Outcome.UNKNOWN) {
            commandsUnknown += commandNs == MISSING ? 0 : 1;
        } else {
            lost++;
        }
    }

    boolean awaits(long id) {
        return heldDueNs.containsKey(id) || commandDueNs.containsKey(id);
    }

    int outstanding() {
        return heldDueNs.size() + commandDueNs.size();
    }

    long lost() {
        return lost + outstanding();
    }

    private void record(long dueNs, long shownNs, long nowNs, boolean asPredicted) {
        if (dueNs - measuredFromNs >= 0) {
            latencyNs.recordValue(Math.min(nowNs - dueNs, MAX_LATENCY_NS));
            predictedLatencyNs.recordValue(Math.min(shownNs - dueNs, MAX_LATENCY_NS));
            onPredictedTick += asPredicted ? 1 : 0;
            listener.onLatency(dueNs, nowNs - dueNs);
        }
    }
}
