package dev.tactus.internal.server.simulation;

import dev.tactus.internal.replica.BundleListener;
import dev.tactus.internal.server.log.SeatAssignment;
import java.nio.file.Path;
import java.util.Optional;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Records a match as the simulation steps it, on the simulation's thread. */
public interface StepObserver extends BundleListener {
    /** The match begins. */
    void begin();

    /** A bundle is about to be stepped, and may make the game throw. */
    void beforeStep(DirectBuffer bundle);

    /** A player joined in that bundle. */
    void onAssignment(SeatAssignment assignment);

    /** The bundle has been stepped and hashed. */
    void afterStep(DirectBuffer bundle);

    /**
     * The match goes no further. The cause is null if the game only fell behind. Returns a short replay that leads up
     * to the cause, if there is one.
     */
    Optional<Path> fail(@Nullable Throwable cause);

    /**
     * Saves the last tick of a failed match that was stepped in full. It does not use the state, which may be broken.
     */
    void saveLastGoodTick();
}
