package dev.tactus.internal.check;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.Replica;
import org.jspecify.annotations.Nullable;

/**
 * A match that is not checked, but played for what it may leave in static fields or in the {@link Game}. If it throws,
 * it just ends: a game need not work at a tick rate that its developer did not choose.
 *
 * @param <S> the game's state
 */
final class BackgroundMatch<S extends Simulation> {
    private final BundleGenerator<S> generator;
    private @Nullable Replica<S> replica;

    BackgroundMatch(Game<S> game, CheckPlan plan, long seed) {
        generator = new BundleGenerator<>(game, plan, seed);
        try {
            replica = plan.begin(game, seed);
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            replica = null;
        }
    }

    /**
     * Plays two matches before a JVM's first recorded one, so that whatever the game computes only once comes from
     * them.
     */
    static <S extends Simulation> void playFirst(Game<S> game, CheckPlan plan) {
        int otherRate = plan.tickRate() == 1 ? 2 : plan.tickRate() / 2;
        CheckPlan otherTerms =
                new CheckPlan(0, plan.ticks(), plan.players(), otherRate, plan.maxSeats(), plan.parameters(), null);
        for (CheckPlan terms : new CheckPlan[] {otherTerms, plan}) {
            BackgroundMatch<S> match = new BackgroundMatch<>(game, terms, ~plan.seed());
            for (int tick = 0; tick < plan.ticks() / 2; tick++) {
                match.step();
            }
        }
    }

    /** Plays a tick, unless the match is over. */
    void step() {
        try {
            if (replica != null && !replica.state().isFinished()) {
                ReplicaStates.step(replica, generator.next(replica));
            }
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            replica = null;
        }
    }
}
