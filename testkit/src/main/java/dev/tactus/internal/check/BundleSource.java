package dev.tactus.internal.check;

import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.Replica;
import java.util.Optional;

/**
 * Gives the bundles of one checked match.
 *
 * @param <S> the game's state
 */
interface BundleSource<S extends Simulation> {
    /** Whether there is another bundle. */
    default boolean hasNext() {
        return true;
    }

    /** The bundle that follows a state. */
    byte[] next(Replica<S> replica);

    /** How many held inputs and commands there have been. */
    long inputs();

    /** What to tell the developer if the game took too few of the inputs. */
    default Optional<String> warning() {
        return Optional.empty();
    }
}
