package dev.tactus.internal.simnet;

import java.util.ArrayDeque;
import java.util.concurrent.Executor;

/** A simulated thread that runs tasks in order. Each starts {@code delayNs} after the one before has finished. */
final class SimulatedExecutor extends ScheduledAction implements Executor {
    long delayNs;

    private final SimulatedPlatform platform;
    private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
    private long freeNs;

    SimulatedExecutor(SimulatedPlatform platform, long delayNs) {
        this.platform = platform;
        this.delayNs = delayNs;
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        if (!isScheduled()) {
            scheduleNext();
        }
    }

    boolean isIdle() {
        return tasks.isEmpty();
    }

    @Override
    void fire() {
        if (platform.canRun(this)) {
            tasks.remove().run();
            freeNs = platform.scheduler.nowNs();
            if (!isIdle()) {
                scheduleNext();
            }
        }
    }

    private void scheduleNext() {
        platform.scheduler.schedule(this, Math.max(freeNs, platform.scheduler.nowNs()) + delayNs);
    }
}
