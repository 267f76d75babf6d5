package dev.tactus.internal.simnet;

import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/**
 * The simulated thread of a game. It polls at a frame rate, or runs {@code poll(); await(...)} without end. That loop
 * cannot block here, so its wait returns at once and only decides when the next frame runs.
 */
final class GameLoop extends Alarm {
    private static final long AWAIT_NS = 100_000_000;

    /** The time from one frame to the next, or 0 to wait for work. */
    long frameNs;

    private final Machine machine;
    private final Timeline timeline;
    private Runnable poll = () -> {};
    private LongConsumer await = timeoutNs -> {};
    private boolean woken;
    private boolean parking;
    private boolean parked;
    private boolean running;
    private long freeNs;

    GameLoop(Machine machine) {
        this.machine = machine;
        timeline = machine.timeline;
    }

    void start(Runnable newPoll, LongConsumer newAwait) {
        poll = newPoll;
        await = newAwait;
        timeline.set(this, timeline.nowNs());
    }

    void stall(long lengthNs) {
        freeNs = Math.max(freeNs, timeline.nowNs() + lengthNs);
    }

    /** Runs an action on this thread, as soon after the delay as the thread is free. */
    void after(long delayNs, Runnable action) {
        Alarm alarm = new Alarm() {
            @Override
            void ring() {
                if (isFree(this)) {
                    occupy(action);
                }
            }
        };
        timeline.set(alarm, timeline.nowNs() + delayNs);
    }

    void wake() {
        if (parked) {
            parked = false;
            timeline.setBy(this, timeline.nowNs() + Machine.WAKE_NS);
        } else {
            woken = true;
        }
    }

    void await(long timeoutNs) {
        long endNs = timeline.nowNs() + timeoutNs;
        if (!parking) {
            block(() -> woken, endNs);
        } else if (!woken) {
            parked = true;
            timeline.set(this, Math.max(endNs, timeline.nowNs() + Machine.WAKE_NS));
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
            return timeline.run(until, endNs);
        } finally {
            running = wasRunning;
        }
    }

    @Override
    void ring() {
        parked = false;
        if (!isFree(this)) {
            return;
        }
        long startNs = timeline.nowNs();
        try {
            occupy(poll);
        } finally {
            timeline.set(this, Math.max(startNs + frameNs, timeline.nowNs() + Machine.WAKE_NS));
        }
        if (frameNs == 0 && !machine.isStopped()) {
            parking = true;
            await.accept(AWAIT_NS);
            parking = false;
        }
    }

    private boolean isFree(Alarm alarm) {
        if (!machine.canRun(alarm)) {
            return false;
        }
        long nowNs = timeline.nowNs();
        if (running || nowNs < freeNs) {
            // While the thread is inside a blocking call, nobody knows when it will be back.
            timeline.set(alarm, running ? nowNs + 1_000_000 : freeNs);
            return false;
        }
        return true;
    }

    private void occupy(Runnable action) {
        running = true;
        try {
            action.run();
        } finally {
            running = false;
            stall(0);
        }
    }
}
