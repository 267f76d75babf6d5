package dev.tactus.internal.server.simulation;

import dev.tactus.game.Simulation;
import dev.tactus.internal.server.log.BundleLog;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.ServerListener;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.agrona.concurrent.ManyToOneConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Runs a room's simulation on the server's pool, one turn at a time, and is the only way to reach it from other
 * threads. Tasks run in the order in which they were submitted.
 *
 * @param <S> the game's state
 */
@ThreadSafe
public final class SimulationRunner<S extends Simulation> {
    /** Runs once the simulation has stepped a log up to a position, or cannot. Without a log it runs at once. */
    private record Task(@Nullable BundleLog log, long position, Runnable work) {}

    /** A simulation that is behind gives way to other rooms after this long. */
    private static final long TURN_NS = 4_000_000;

    private final ManyToOneConcurrentLinkedQueue<Task> tasks = new ManyToOneConcurrentLinkedQueue<>();
    private final SimulationLock lock = new SimulationLock();
    private final AtomicLong busyNs = new AtomicLong();
    private final Runnable turn = this::takeTurns;

    /**
     * The calls of {@link #wake} that no turn has answered yet. It starts at 1, so that none begins a turn before
     * {@link #start}.
     */
    private final AtomicInteger wakes = new AtomicInteger(1);

    private final Executor pool;
    private final LongSupplier clockNs;
    private final GuardedListener<S> listener;
    private volatile long steppedTick;
    private volatile @Nullable BundleLog abandoned;

    /** Belongs to whoever has the lock. */
    private @Nullable ServerSimulation<S> simulation;

    /** A runner that gathers tasks until it is started. */
    public SimulationRunner(Executor pool, LongSupplier clockNs, ServerListener<S> listener) {
        this.pool = pool;
        this.clockNs = clockNs;
        this.listener = new GuardedListener<>(listener, lock);
    }

    /** The listener, as this room's simulations must call it. */
    public ServerListener<S> listener() {
        return listener;
    }

    /** Sets the match to step. Call it before {@link #start}, or from a task once the last match is over. */
    public void follow(ServerSimulation<S> match) {
        simulation = match;
        steppedTick = match.replica().state().tick();
        execute(match::begin);
    }

    /** Begins the first turn. */
    public void start() {
        pool.execute(turn);
    }

    /** Asks for a turn, since the log has grown. */
    public void wake() {
        if (wakes.getAndIncrement() == 0) {
            pool.execute(turn);
        }
    }

    /** Runs a task on the simulation's thread. What it throws fails the match. */
    public void execute(Runnable task) {
        submit(new Task(null, 0, task));
    }

    /** As {@link #execute}, at once, for a caller that has the simulation: a task, or whoever took it over. */
    public void runNow(Runnable task) {
        try {
            task.run();
        } catch (SimulationLock.TakenOverException e) {
            throw e;
        } catch (Throwable e) {
            current().fail(e);
        }
    }

    /** Gives a task the state after everything that is committed now. */
    public void withState(BundleLog log, StateTask task) {
        submit(new Task(log, log.commitPosition(), () -> {
            ServerSimulation<S> current = current();
            if (current.isFailed() || !current.log().log().equals(log)) {
                task.onUnavailable();
            } else {
                task.run(current.replica(), current.log().position());
            }
        }));
    }

    /** Calls the host's listener. */
    public void tell(Consumer<ServerListener<S>> message) {
        execute(() -> listener.tell(message));
    }

    /** Runs a task once the simulation has stepped everything that is committed now, or has failed. */
    public void afterStepping(BundleLog log, Runnable task) {
        submit(new Task(log, log.commitPosition(), task));
    }

    /** Steps no more of a log, which has outrun the simulation. */
    public void abandon(BundleLog log) {
        abandoned = log;
        wake();
    }

    /** The last tick whose step and listener calls have returned. */
    public long steppedTick() {
        return steppedTick;
    }

    /** The time that all turns so far have taken. */
    public long busyNs() {
        return busyNs.get();
    }

    /**
     * Takes the simulation over once the pool has closed, and does what is left on the caller's thread. It returns
     * false, and does nothing, if a thread is still inside the game.
     */
    public boolean takeOver() {
        wakes.incrementAndGet();
        boolean usable = lock.takeOver();
        if (usable) {
            catchUp();
        }
        return usable;
    }

    /** After a {@link #takeOver} that returned true, runs the tasks that have been submitted since. */
    public void runRemaining() {
        lock.unmuteOwnThread();
        catchUp();
    }

    private void catchUp() {
        boolean more = true;
        while (more) {
            more = advance();
        }
    }

    private void submit(Task task) {
        tasks.offer(task);
        wake();
    }

    private void takeTurns() {
        for (int seen = wakes.get(); seen != 0 && lock.acquire(); seen = wakes.addAndGet(-seen)) {
            long startNs = clockNs.getAsLong();
            long spentNs = 0;
            boolean more = true;
            try {
                while (more && spentNs <= TURN_NS) {
                    more = advance();
                    spentNs = clockNs.getAsLong() - startNs;
                }
            } catch (SimulationLock.TakenOverException e) {
                return;
            }
            busyNs.addAndGet(spentNs);
            lock.release();
            if (more) {
                pool.execute(turn);
                return;
            }
        }
    }

    /** Runs one task or steps one bundle, and returns false if there was neither. */
    private boolean advance() {
        ServerSimulation<S> current = current();
        try {
            if (current.log().log().equals(abandoned) && !current.isFailed()) {
                current.abandon();
            }
            Task task = tasks.peek();
            if (task != null && isDue(task, current)) {
                tasks.poll();
                task.work().run();
                return true;
            }
            boolean stepped = current.stepNext();
            steppedTick = current.replica().state().tick();
            return stepped;
        } catch (SimulationLock.TakenOverException e) {
            throw e;
        } catch (Throwable e) {
            current().fail(e);
            return true;
        }
    }

    private boolean isDue(Task task, ServerSimulation<S> current) {
        BundleLog.Reader reader = current.log();
        return current.isFailed() || !reader.log().equals(task.log()) || reader.position() >= task.position();
    }

    private ServerSimulation<S> current() {
        return Objects.requireNonNull(simulation);
    }
}
