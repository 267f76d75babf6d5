package dev.tactus.internal.check;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.Replica;
import dev.tactus.testing.Problem;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds state that leaks between matches. It plays a recorded match again in this JVM, after all the other matches and
 * alternating with one more, as a server steps its rooms. {@link MatchCheck} cannot see a leak, because all of its
 * replicas inherit the same leaked state.
 *
 * @param <S> the game's state
 */
final class LeakCheck<S extends Simulation> {
    static final String CAUSE =
            "State leaks from one match into another, through a static field or a field of the Game,"
                    + " such as a cache, a pool or a counter.";

    private static final String WHEN = " when it is played again, after and beside other matches";

    private final ReplicaStates states = new ReplicaStates();
    private final Game<S> game;
    private final CheckPlan plan;
    private final RecordedMatch match;
    private final InputCoverage<S> coverage;
    private @Nullable Replica<S> replica;
    private @Nullable BackgroundMatch<S> other;

    LeakCheck(Game<S> game, CheckPlan plan, RecordedMatch match, InputCoverage<S> coverage) {
        this.game = game;
        this.plan = plan;
        this.match = match;
        this.coverage = coverage;
    }

    /** Call it for each tick in turn, from 0. */
    Optional<Finding> playTo(int tick) {
        long seed = match.seed();
        try {
            if (replica == null || other == null) {
                replica = plan.begin(game, seed);
                other = new BackgroundMatch<>(game, plan, ~seed);
            } else {
                other.step();
                ReplicaStates.step(replica, match.bundles().get(tick - 1));
            }
            if (states.digest(replica) == match.digests().get(tick)) {
                return Optional.empty();
            }
            String field = coverage.firstDifference(seed, tick, replica.simulation());
            String what = "The match differs" + WHEN + ". " + CAUSE + " Or the game reads a clock.";
            return Optional.of(new Finding(Problem.Kind.LEAK, seed, tick, field, what));
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            return Optional.of(Finding.thrown(Problem.Kind.LEAK, seed, tick, "The match throws" + WHEN, e));
        }
    }
}
