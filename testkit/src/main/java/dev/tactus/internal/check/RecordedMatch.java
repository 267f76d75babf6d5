package dev.tactus.internal.check;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.state.Fields;
import java.io.Serializable;
import java.util.List;

/**
 * One match as it was played in the first JVM.
 *
 * @param seed the seed of the match
 * @param bundles the bundle of each tick, from tick 1
 * @param digests the hash of the whole saved state after each tick, from tick 0
 */
record RecordedMatch(long seed, List<byte[]> bundles, List<Long> digests) implements Serializable {
    /** Plays it again, and returns the state after a tick. */
    <S extends Simulation> Fields fieldsAt(Game<S> game, CheckPlan plan, long tick) {
        Replica<S> replica = plan.begin(game, seed);
        bundles.subList(0, (int) tick).forEach(bundle -> ReplicaStates.step(replica, bundle));
        return ReplicaStates.fields(replica::save);
    }
}
