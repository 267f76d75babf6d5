package dev.tactus.internal.loop;

import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.thread.OwnedBy;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.LongSupplier;

/**
 * Queues slow steps that must run on the network thread, and runs them where they delay no tick. If the gaps between
 * ticks are too short, one step runs right after each tick. The caller must limit the number of steps.
 */
@OwnedBy(OwnedBy.Role.NETWORK)
public final class BetweenTicksQueue {
    /** The time limit of one {@link #runBefore}, during which no datagram is read. */
    private static final long TURN_NS = 1_000_000;

    private final Queue<Runnable> steps = new ArrayDeque<>();
    private final DurationEstimate stepDuration = new DurationEstimate();
    private final LongSupplier clockNs;
    private long knownTickNs = Agent.NEVER;
    private long deadlineNs = Agent.NEVER;

    /** An empty queue that times its steps by this clock. */
    public BetweenTicksQueue(LongSupplier clockNs) {
        this.clockNs = clockNs;
    }

    /** Queues a step for the next {@link #runBefore}, or a later one. */
    public void add(Runnable step) {
        steps.add(step);
    }

    /** Runs the steps that fit before the tick that closes at {@code tickNs}. */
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

    /** Due at once after a step has run, so that the agent sees its result. Otherwise {@link Agent#NEVER}. */
    public long deadlineNs() {
        return deadlineNs;
    }
}
