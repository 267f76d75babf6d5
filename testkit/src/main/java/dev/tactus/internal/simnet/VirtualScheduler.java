package dev.tactus.internal.simnet;

import java.util.Arrays;
import java.util.function.BooleanSupplier;

/**
 * True time, from 0, and the alarms that lie ahead in it. Alarms for the same time ring in the order in which they were
 * set. They sit in a heap that knows each one's slot, because most are moved many times before they ring.
 *
 * <p>Code that is running may {@link #spend} time. That moves the time for this code alone, as if it had a core to
 * itself. It may also run the timeline further, which is how a blocking call waits.
 */
final class VirtualScheduler {
    private ScheduledAction[] heap = new ScheduledAction[256];
    private int size;
    private long nextOrder;
    private long nowNs;
    private long spentNs;

    long nowNs() {
        return nowNs + spentNs;
    }

    void spend(long durationNs) {
        spentNs += durationNs;
    }

    void schedule(ScheduledAction action, long dueNs) {
        action.dueNs = Math.max(dueNs, nowNs);
        action.order = nextOrder++;
        if (!action.isScheduled()) {
            if (size == heap.length) {
                heap = Arrays.copyOf(heap, 2 * size);
            }
            action.slot = size++;
        }
        settle(action, action.slot);
    }

    /** As {@link #schedule}, unless the alarm already rings sooner. */
    void scheduleNoLaterThan(ScheduledAction action, long dueNs) {
        if (!action.isScheduled() || dueNs < action.dueNs) {
            schedule(action, dueNs);
        }
    }

    void cancel(ScheduledAction action) {
        if (action.isScheduled()) {
            int slot = action.slot;
            action.slot = ScheduledAction.UNSET;
            ScheduledAction last = heap[--size];
            if (slot != size) {
                settle(last, slot);
            }
        }
    }

    /** Rings alarms until the condition holds or the time has come, and returns whether it holds. */
    boolean run(BooleanSupplier until, long endNs) {
        long callerNs = nowNs();
        boolean holds = until.getAsBoolean();
        while (!holds && size > 0 && heap[0].dueNs <= endNs) {
            ScheduledAction next = heap[0];
            cancel(next);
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

    private void settle(ScheduledAction action, int from) {
        int slot = from;
        while (slot > 0 && action.isBefore(heap[(slot - 1) / 2])) {
            slot = move((slot - 1) / 2, slot);
        }
        for (int child = 2 * slot + 1; child < size; child = 2 * slot + 1) {
            if (child + 1 < size && heap[child + 1].isBefore(heap[child])) {
                child++;
            }
            if (!heap[child].isBefore(action)) {
                break;
            }
            slot = move(child, slot);
        }
        heap[slot] = action;
        action.slot = slot;
    }

    private int move(int from, int to) {
        heap[to] = heap[from];
        heap[to].slot = to;
        return from;
    }
}
