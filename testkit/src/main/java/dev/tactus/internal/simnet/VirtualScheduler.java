package dev.tactus.internal.simnet;

import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;

/**
 * The network's virtual time, which starts at 0, and the actions that are scheduled in it. Actions for the same time
 * fire in the order in which they were scheduled.
 *
 * <p>A running action may {@link #spend} time. That advances the time for this action alone, as if it had a core to
 * itself. It may also call {@link #run}, which is how a blocking call waits.
 */
final class VirtualScheduler {
    private final PriorityQueue<ScheduledAction> queue = new PriorityQueue<>(256, VirtualScheduler::compare);
    private long nextOrder;
    private long nowNs;
    private long spentNs;

    long nowNs() {
        return nowNs + spentNs;
    }

    void spend(long durationNs) {
        spentNs += durationNs;
    }

    /** Schedules an action, or moves it if it is scheduled already. A time in the past means now. */
    void schedule(ScheduledAction action, long dueNs) {
        cancel(action);
        action.dueNs = Math.max(dueNs, nowNs);
        action.order = nextOrder++;
        action.scheduled = true;
        queue.add(action);
    }

    /** As {@link #schedule}, unless the action is already due sooner. */
    void scheduleNoLaterThan(ScheduledAction action, long dueNs) {
        if (!action.scheduled || dueNs < action.dueNs) {
            schedule(action, dueNs);
        }
    }

    void cancel(ScheduledAction action) {
        if (action.scheduled) {
            action.scheduled = false;
            queue.remove(action);
        }
    }

    /** Fires actions until the condition holds or {@code endNs} is reached, and returns whether the condition holds. */
    boolean run(BooleanSupplier until, long endNs) {
        long callerNs = nowNs();
        boolean holds = until.getAsBoolean();
        while (!holds && !queue.isEmpty() && queue.element().dueNs <= endNs) {
            ScheduledAction next = queue.remove();
            next.scheduled = false;
            nowNs = next.dueNs;
            spentNs = 0;
            next.fire();
            holds = until.getAsBoolean();
        }
        if (!holds) {
            nowNs = Math.max(nowNs, endNs);
        }
        spentNs = Math.max(0, callerNs - nowNs);
        return holds;
    }

    private static int compare(ScheduledAction one, ScheduledAction other) {
        return one.dueNs != other.dueNs ? Long.compare(one.dueNs, other.dueNs) : Long.compare(one.order, other.order);
    }
}
