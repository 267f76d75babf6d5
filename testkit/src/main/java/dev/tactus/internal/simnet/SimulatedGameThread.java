package dev.tactus.internal.simnet;

import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/**
 * The simulated thread of a game. It either polls once a frame, or loops over {@code poll(); await(...)}. The whole
 * network shares one real thread, so in that loop {@code await} returns at once and only schedules the next poll.
 */
final class SimulatedGameThread extends ScheduledAction {
    private static final long AWAIT_NS = 100_000_000;

    /** The time from one frame to the next, or 0 to wait for work. */
    long frameNs;

    private final SimulatedPlatform platform;
    private final VirtualScheduler scheduler;
    private Runnable poll = () -> {};
    private LongConsumer await = timeoutNs -> {};
    private boolean woken;
    private boolean parking;
    private boolean parked;
    private boolean running;
    private long freeNs;

    SimulatedGameThread(SimulatedPlatform platform) {
        this.platform = platform;
        scheduler = platform.scheduler;
    }

    void start(Runnable newPoll, LongConsumer newAwait) {
        poll = newPoll;
        await = newAwait;
        scheduler.schedule(this, scheduler.nowNs());
    }

    void stall(long lengthNs) {
        freeNs = Math.max(freeNs, scheduler.nowNs() + lengthNs);
    }

    /** Runs an action on this thread, as soon after the delay as the thread is free. */
    void after(long delayNs, Runnable action) {
        ScheduledAction scheduled = new ScheduledAction() {
            @Override
            void fire() {
                if (isFree(this)) {
                    runOnThread(action);
                }
            }
        };
        scheduler.schedule(scheduled, scheduler.nowNs() + delayNs);
    }

    void wake() {
        if (parked) {
            parked = false;
            scheduler.scheduleNoLaterThan(this, scheduler.nowNs() + SimulatedPlatform.WAKE_NS);
        } else {
            woken = true;
        }
    }

    void await(long timeoutNs) {
        long endNs = scheduler.nowNs() + timeoutNs;
        if (!parking) {
            block(() -> woken, endNs);
        } else if (!woken) {
            parked = true;
            scheduler.schedule(this, Math.max(endNs, scheduler.nowNs() + SimulatedPlatform.WAKE_NS));
        }
        woken = false;
    }

    /** Lets time pass while this thread is inside a blocking call, and returns whether the condition ended the wait. */
    boolean block(BooleanSupplier until, long endNs) {
        boolean wasRunning = running;
        running = true;
        if (parked) {
            wake();
        }
        try {
            return scheduler.run(until, endNs);
        } finally {
            running = wasRunning;
        }
    }

    @Override
    void fire() {
        parked = false;
        if (!isFree(this)) {
            return;
        }
        long startNs = scheduler.nowNs();
        try {
            runOnThread(poll);
        } finally {
            scheduler.schedule(this, Math.max(startNs + frameNs, scheduler.nowNs() + SimulatedPlatform.WAKE_NS));
        }
        if (frameNs == 0 && !platform.isStopped()) {
            parking = true;
            await.accept(AWAIT_NS);
            parking = false;
        }
    }

    private boolean isFree(ScheduledAction action) {
        if (!platform.canRun(action)) {
            return false;
        }
        long nowNs = scheduler.nowNs();
        if (running || nowNs < freeNs) {
            // It is not known when a blocking call will return, so try again in a millisecond.
            scheduler.schedule(action, running ? nowNs + 1_000_000 : freeNs);
            return false;
        }
        return true;
    }

    private void runOnThread(Runnable action) {
        running = true;
        try {
            action.run();
        } finally {
            running = false;
            stall(0);
        }
    }
}
