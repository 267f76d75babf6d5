package dev.tactus.internal.server.simulation;

import dev.tactus.internal.thread.ThreadSafe;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Says who may touch a room's simulation. It never blocks. A server that closes takes the simulation over from a thread
 * that is idle or inside the host's listener. So a listener that calls {@code System.exit}, closes the server or hangs
 * does not cost the world.
 */
@ThreadSafe
public final class SimulationLock {
    /** Unwinds a thread that comes back from the listener and finds its simulation taken over. */
    static final class TakenOverException extends RuntimeException {
        private static final long serialVersionUID = 1;

        TakenOverException() {
            super(null, null, false, false);
        }
    }

    /** What the simulation's thread was doing. */
    enum State {
        IDLE,
        IN_GAME,
        IN_LISTENER,
        TAKEN_OVER
    }

    private final AtomicReference<State> state = new AtomicReference<>(State.IDLE);
    private volatile @Nullable Thread holder;
    private volatile @Nullable Thread successor;
    private volatile boolean muted;

    /** Begins a turn of the simulation, or returns false if it has been taken over. */
    boolean acquire() {
        boolean acquired = state.compareAndSet(State.IDLE, State.IN_GAME);
        if (acquired) {
            holder = Thread.currentThread();
        }
        return acquired;
    }

    void release() {
        state.compareAndSet(State.IN_GAME, State.IDLE);
    }

    /** Precedes each call of the listener. {@link #leaveListener} follows with the answer. */
    Call enterListener() {
        if (state.compareAndSet(State.IN_GAME, State.IN_LISTENER)) {
            return Call.BY_HOLDER;
        }
        if (!Thread.currentThread().equals(successor)) {
            throw new TakenOverException();
        }
        return muted ? Call.SKIPPED : Call.BY_SUCCESSOR;
    }

    void leaveListener(Call call) {
        if (call == Call.BY_HOLDER && !state.compareAndSet(State.IN_LISTENER, State.IN_GAME)) {
            throw new TakenOverException();
        }
    }

    /**
     * Shuts the simulation's threads out for good. It returns whether the caller may now use the simulation, which it
     * may not if a thread is inside the game. If a thread is inside the listener, further calls of the listener are
     * skipped.
     */
    boolean takeOver() {
        State before = state.getAndSet(State.TAKEN_OVER);
        muted = before == State.IN_LISTENER;
        successor = Thread.currentThread();
        return before == State.IDLE || before == State.IN_LISTENER;
    }

    /**
     * Stops skipping calls of the listener if it is the listener itself that closes the server, so that it still gets
     * the last ones.
     */
    void unmuteOwnThread() {
        if (Thread.currentThread().equals(holder)) {
            muted = false;
        }
    }

    /** Who makes a call of the listener. */
    enum Call {
        BY_HOLDER,
        BY_SUCCESSOR,
        SKIPPED
    }
}
