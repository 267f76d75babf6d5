package dev.tactus.internal.simnet;

import java.util.ArrayDeque;
import java.util.concurrent.Executor;

/** A simulated thread that runs tasks in turn, each after a delay and after the time that the one before has spent. */
final class Worker extends Alarm implements Executor {
    long delayNs;

    private final Machine machine;
    private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
    private long freeNs;

    Worker(Machine machine, long delayNs) {
        this.machine = machine;
        this.delayNs = delayNs;
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        if (!isSet()) {
            scheduleNext();
        }
    }

    boolean isIdle() {
        return tasks.isEmpty();
    }

    @Override
    void ring() {
        if (machine.canRun(this)) {
            tasks.remove().run();
            freeNs = machine.timeline.nowNs();
            if (!isIdle()) {
                scheduleNext();
            }
        }
    }

    private void scheduleNext() {
        machine.timeline.set(this, Math.max(freeNs, machine.timeline.nowNs()) + delayNs);
    }
}
