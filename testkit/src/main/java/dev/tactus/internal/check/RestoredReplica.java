package dev.tactus.internal.check;

import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.Replica;
import dev.tactus.testing.Problem;

/**
 * A second replica that is restored to the original's state before each tick, and must then step as the original does.
 *
 * @param <S> the game's state
 * @param replica the second replica
 * @param restore how it gets the original's state
 * @param stepsEvery on average it steps the real bundle on one tick in this many. On the others it steps only guessed
 *     inputs, as a prediction does.
 */
record RestoredReplica<S extends Simulation>(Replica<S> replica, RestoredReplica.Restore restore, int stepsEvery) {
    /**
     * How a replica is restored, with the messages for a state that differs at once and for one that differs after a
     * step.
     */
    enum Restore {
        FRESH(
                Problem.Kind.LOAD,
                "load() into a new simulation does not give back what save() wrote.",
                "A new simulation that loaded the tick before stepped differently. save() leaves out something that"
                        + " step() reads, or load() rebuilds it in another order, as happens with a hash map."
                        + " If that is inside a library, as with physics, let the simulation implement Inexact."),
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
