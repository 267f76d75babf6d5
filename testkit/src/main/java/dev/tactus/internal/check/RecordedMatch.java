package dev.tactus.internal.check;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.state.Fields;
import java.io.Serializable;
import java.util.List;

/**
 * One match as it was played here.
 *
 * @param seed the match's
 * @param bundles those of tick 1 and on
 * @param digests of all that is saved, after tick 0 and on
 */
record RecordedMatch(long seed, List<byte[]> bundles, List<Long> digests) implements Serializable {
    /** Plays it again, and returns the state after a tick. */
    <S extends Simulation> Fields fieldsAt(Game<S> game, CheckPlan plan, long tick) {
        Replica<S> replica = plan.begin(game, seed);
        bundles.subList(0, (int) tick).forEach(bundle -> ReplicaStates.step(replica, bundle));
        return ReplicaStates.fields(replica::save);
    }
}
