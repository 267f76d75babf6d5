package dev.tactus.internal.server.simulation;

import dev.tactus.game.Simulation;
import dev.tactus.game.Tick;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** Marks each call of the host's listener in a {@link SimulationLock}. The calls of every tick allocate nothing. */
final class GuardedListener<S extends Simulation> implements ServerListener<S> {
    private final ServerListener<S> listener;
    private final SimulationLock lock;

    GuardedListener(ServerListener<S> listener, SimulationLock lock) {
        this.listener = listener;
        this.lock = lock;
    }

    @Override
    public void onTick(Room room, S state, Tick tick) {
        SimulationLock.Call call = lock.enterListener();
        try {
            if (call != SimulationLock.Call.SKIPPED) {
                listener.onTick(room, state, tick);
            }
        } finally {
            lock.leaveListener(call);
        }
    }

    @Override
    public void onEffect(Room room, Object effect, long tick) {
        SimulationLock.Call call = lock.enterListener();
        try {
            if (call != SimulationLock.Call.SKIPPED) {
                listener.onEffect(room, effect, tick);
            }
        } finally {
            lock.leaveListener(call);
        }
    }

    @Override
    public void onHash(Room room, long tick, long hash) {
        SimulationLock.Call call = lock.enterListener();
        try {
            if (call != SimulationLock.Call.SKIPPED) {
                listener.onHash(room, tick, hash);
            }
        } finally {
            lock.leaveListener(call);
        }
    }

    @Override
    public void onTickRate(Room room, long tick, int tickRate) {
        tell(target -> target.onTickRate(room, tick, tickRate));
    }

    @Override
    public void onEnd(Room room, byte[] result) {
        tell(target -> target.onEnd(room, result));
    }

    @Override
    public void onFailure(Room room, Throwable cause, Optional<Path> replay) {
        tell(target -> target.onFailure(room, cause, replay));
    }

    /** Makes any other call. */
    void tell(Consumer<ServerListener<S>> message) {
        SimulationLock.Call call = lock.enterListener();
        try {
            if (call != SimulationLock.Call.SKIPPED) {
                message.accept(listener);
            }
        } finally {
            lock.leaveListener(call);
        }
    }
}
