package dev.tactus.internal.server.simulation;

import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.EngineState;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.server.log.BundleLog;
import dev.tactus.internal.server.log.SeatAssignment;
import dev.tactus.internal.signal.SignalRouter;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.agrona.DirectBuffer;

/**
 * The server's own replica of one match, which is the reference for every client. It follows the log, hands its hashes
 * back, and calls the host's listener.
 *
 * @param <S> the game's state
 */
public final class ServerSimulation<S extends Simulation> {
    /** Hears how a match finishes, after the host's listener has. */
    public interface Observer {
        /** The last bundle has been stepped. */
        void onEnded();

        /** The game or the listener threw. */
        void onFailed(Throwable cause);
    }

    /** Where a simulation reports to. All matches of a room share these. */
    public record Outputs<S extends Simulation>(
            Room room, ServerListener<S> listener, SignalRouter signals, Observer observer) {}

    private final Replica<S> replica;
    private final BundleLog.Reader log;
    private final HashQueue hashes;
    private final StepObserver recording;
    private final Outputs<S> outputs;
    private boolean failed;

    /** A simulation that has yet to {@link #begin}. */
    public ServerSimulation(
            Replica<S> replica, BundleLog.Reader log, HashQueue hashes, StepObserver recording, Outputs<S> outputs) {
        this.replica = replica;
        this.log = log;
        this.hashes = hashes;
        this.recording = recording;
        this.outputs = outputs;
    }

    Replica<S> replica() {
        return replica;
    }

    BundleLog.Reader log() {
        return log;
    }

    boolean isFailed() {
        return failed;
    }

    void begin() {
        recording.begin();
    }

    /** Steps the next bundle, or returns false if there is none. It throws what the game or the listener throws. */
    boolean stepNext() {
        log.release();
        hashes.refill();
        DirectBuffer bundle = failed ? null : log.nextBundle();
        if (bundle == null) {
            return false;
        }
        EngineState state = replica.state();
        int tickRate = state.tickRate();
        recording.beforeStep(bundle);
        boolean stepped = replica.step(bundle, recording);
        for (SeatAssignment next = log.nextAssignment(); next != null; next = log.nextAssignment()) {
            recording.onAssignment(next);
        }
        boolean checked = replica.isChecked();
        long hash = checked ? replica.hash() : 0;
        if (checked) {
            hashes.add(state.tick(), hash, state.isFinished());
        }
        outputs.signals().onStepped(replica);
        recording.afterStep(bundle);

        // The listener comes last, so that the tick is complete if a call of it never returns.
        if (stepped) {
            announceTick();
        }
        if (tickRate != state.tickRate()) {
            outputs.listener().onTickRate(outputs.room(), state.tick(), state.tickRate());
        }
        if (checked) {
            outputs.listener().onHash(outputs.room(), state.tick(), hash);
        }
        if (state.isClosed()) {
            outputs.listener().onEnd(outputs.room(), state.result());
            outputs.observer().onEnded();
        }
        return true;
    }

    /** Steps no more, tells everybody, and keeps the world as it was before the cause. */
    void fail(Throwable cause) {
        boolean first = !failed;
        failed = true;
        Optional<Path> replay = first ? recording.fail(cause) : Optional.empty();
        try {
            outputs.listener().onFailure(outputs.room(), cause, replay);
        } catch (SimulationLock.TakenOverException e) {
            throw e;
        } catch (Throwable e) {
            cause.addSuppressed(new IllegalStateException("The listener failed too", e));
        }
        outputs.observer().onFailed(cause);
        if (first) {
            recording.saveLastGoodTick();
        }
    }

    /** As {@link #fail}, for a simulation that fell too far behind. The network thread has told everybody. */
    void abandon() {
        failed = true;
        recording.fail(null);
        recording.saveLastGoodTick();
    }

    private void announceTick() {
        outputs.listener().onTick(outputs.room(), replica.simulation(), replica.tick());
        List<Object> effects = replica.effects();
        for (int i = 0; i < effects.size(); i++) {
            outputs.listener()
                    .onEffect(outputs.room(), effects.get(i), replica.state().tick());
        }
    }
}
