package dev.tactus.internal.check;

import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.Replica;
import dev.tactus.testing.Problem;

/**
 * A second simulation, which is made equal to the original before each tick in one of the ways that a match has.
 *
 * @param <S> the game's state
 * @param replica the simulation
 * @param restore how it gets the original's state
 * @param stepsEvery it steps the true bundle on one tick in so many. On the others it only guesses, so it misses what
 *     really happened, as a prediction does.
 */
record RestoredReplica<S extends Simulation>(Replica<S> replica, RestoredReplica.Restore restore, int stepsEvery) {
    /** With what to say if the state differs at once, and if it differs after a step. */
    enum Restore {
        FRESH(
                Problem.Kind.LOAD,
                "load() into a new simulation does not give back what save() wrote.",
                "A new simulation that loaded the tick before stepped differently. save() leaves out something that"
                        + " step() reads, or load() rebuilds it in another order, as happens with a hash map."),
        USED(
                Problem.Kind.ROLLBACK,
                "load() into a simulation that had run ahead, as in a rollback, leaves stale state.",
                "A simulation that had run ahead and loaded the tick before, as in a rollback, stepped differently."
                        + " Something that step() reads is not saved, or load() does not reset it."),
        COPIED(
                Problem.Kind.COPY,
                "copyFrom() does not give the state that save() writes.",
                "A simulation made by copyFrom() stepped differently. copyFrom() leaves out something that step()"
                        + " reads, such as a cache.");

        final Problem.Kind kind;
        final String atOnce;
        final String afterStep;

        Restore(Problem.Kind kind, String atOnce, String afterStep) {
            this.kind = kind;
            this.atOnce = atOnce;
            this.afterStep = afterStep;
        }
    }
}
