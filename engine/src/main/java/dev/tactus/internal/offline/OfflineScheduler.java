package dev.tactus.internal.offline;

import dev.tactus.internal.platform.Agent;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.agrona.concurrent.ManyToOneConcurrentArrayQueue;

/**
 * Runs all agents of an offline match in turn, on a virtual clock. That clock catches up with the real one by jumping from
 * deadline to deadline, so no agent is ever late. It skips most of a long gap, such as a breakpoint.
 */
final class OfflineScheduler implements Executor {
    private static final long LONGEST_GAP_NS = 200_000_000;

    /** The clock moves by at least this much, so that a deadline which stays due cannot stop it. */
    private static final long SHORTEST_STEP_NS = 50_000;

    private static final long CLOSE_LIMIT_NS = 2_000_000_000;

    /** How often the agents may answer each other at one instant. Work that is left waits for the next. */
    private static final int ROUNDS = 64;

    private final LongSupplier clock;
    private final LongConsumer sleeper;
    private final BooleanSupplier interrupted;
    private final List<MemoryPlatform> platforms = new ArrayList<>();

    // An admission check may answer from any thread.
    private final ManyToOneConcurrentArrayQueue<Runnable> tasks = new ManyToOneConcurrentArrayQueue<>(4096);
    private volatile boolean workDue;
    private volatile long nowNs;
    private long clockNs;
    private boolean running;

    OfflineScheduler(LongSupplier clock, LongConsumer sleeper, BooleanSupplier interrupted) {
        this.clock = clock;
        this.sleeper = sleeper;
        this.interrupted = interrupted;
        clockNs = clock.getAsLong();
    }

    long nowNs() {
        return nowNs;
    }

    /** Blocks the caller, in real time. */
    void sleep(long timeNs) {
        sleeper.accept(timeNs);
    }

    void add(MemoryPlatform platform) {
        platforms.add(platform);
        markWorkDue();
    }

    /** Notes that somebody has work at this instant. */
    void markWorkDue() {
        workDue = true;
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        markWorkDue();
    }

    /** Catches up with the real clock. */
    void advance() {
        if (!running) {
            long readingNs = clock.getAsLong();
            long endNs = nowNs + Math.max(0, Math.min(readingNs - clockNs, LONGEST_GAP_NS));
            clockNs = readingNs;
            do {
                nowNs = Math.min(endNs, nextNs());
                runDueWork();
            } while (nowNs < endNs);
        }
    }

    /** Does everything that is due at this instant, and what follows from it. */
    void runDueWork() {
        if (running) {
            return;
        }
        running = true;
        try {
            int round = 0;
            do {
                workDue = false;
                for (int i = 0; i < platforms.size(); i++) {
                    platforms.get(i).cycle(nowNs);
                }
                runTasks();
            } while (workDue && ++round < ROUNDS);
        } finally {
            running = false;
        }
    }

    /**
     * False on an interrupted thread, which cannot sleep, and inside the server's listener, where time stands still.
     */
    boolean canWait() {
        return !running && !interrupted.getAsBoolean();
    }

    /** Sleeps until an agent has work, or for the timeout at most. */
    void await(long timeoutNs) {
        long sleepNs = Math.min(timeoutNs, nextNs() - nowNs - (clock.getAsLong() - clockNs));
        if (!workDue && sleepNs > 0) {
            sleeper.accept(sleepNs);
        }
    }

    /** Runs an agent until it is done. Called from a listener of the server, it leaves that to the rounds that follow. */
    void finish(Agent agent) {
        long limitNs = nowNs + CLOSE_LIMIT_NS;
        runDueWork();
        while (!running && !agent.isDone() && nowNs < limitNs) {
            nowNs = nextNs();
            runDueWork();
        }
        if (!running) {
            platforms.removeIf(MemoryPlatform::isDone);
        }
    }

    private void runTasks() {
        for (int left = tasks.size(); left > 0; left--) {
            Runnable task = tasks.poll();
            if (task != null) {
                task.run();
            }
        }
    }

    private long nextNs() {
        long nextNs = nowNs + (workDue ? SHORTEST_STEP_NS : LONGEST_GAP_NS);
        for (int i = 0; i < platforms.size(); i++) {
            nextNs = Math.min(nextNs, platforms.get(i).deadlineNs());
        }
        return Math.max(nextNs, nowNs + SHORTEST_STEP_NS);
    }
}
