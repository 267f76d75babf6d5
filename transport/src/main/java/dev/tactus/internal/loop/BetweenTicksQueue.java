package dev.tactus.internal.loop;

import dev.tactus.internal.platform.Agent;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.LongSupplier;

/**
 * Costly steps that only the network thread can take, put where they hold up no tick. Where ticks are too close for that,
 * one is taken straight after each. Whoever adds steps bounds their number.
 */
public final class BetweenTicksQueue {
    /** Datagrams wait meanwhile. */
    private static final long TURN_NS = 1_000_000;

    private final Queue<Runnable> steps = new ArrayDeque<>();
    private final DurationEstimate stepDuration = new DurationEstimate();
    private final LongSupplier clockNs;
    private long knownTickNs = Agent.NEVER;
    private long deadlineNs = Agent.NEVER;

    /** Spare time by this clock. */
    public BetweenTicksQueue(LongSupplier clockNs) {
        this.clockNs = clockNs;
    }

    /** Queues a step for the next {@link #runBefore}, or a later one. */
    public void add(Runnable step) {
        steps.add(step);
    }

    /** Takes the steps that fit before a tick. */
    public void runBefore(long tickNs) {
        boolean isNewTick = tickNs != knownTickNs;
        knownTickNs = tickNs;
        deadlineNs = Agent.NEVER;
        if (steps.isEmpty()) {
            return;
        }
        long startNs = clockNs.getAsLong();
        long nowNs = startNs;
        while (!steps.isEmpty()
                && nowNs - startNs < TURN_NS
                && (isNewTick || tickNs == Agent.NEVER || tickNs - nowNs > stepDuration.marginNs())) {
            isNewTick = false;
            steps.remove().run();
            long beforeNs = nowNs;
            nowNs = clockNs.getAsLong();
            stepDuration.record(nowNs - beforeNs);
            deadlineNs = nowNs;
        }
    }

    /** After a step the agent needs a turn, to see what came of it. Steps that did not fit wait for the tick's turn. */
    public long deadlineNs() {
        return deadlineNs;
    }
}
