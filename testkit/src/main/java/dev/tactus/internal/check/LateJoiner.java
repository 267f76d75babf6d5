package dev.tactus.internal.check;

import dev.tactus.game.Game;
import dev.tactus.game.Inexact;
import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.wire.MatchTerms;
import org.jspecify.annotations.Nullable;

/**
 * Tests an {@link Inexact} game by its own rule. At each of the original's reloads a new simulation loads the same
 * save, as a late joiner does, and the two must then step alike until the next.
 *
 * @param <S> the game's state
 */
final class LateJoiner<S extends Simulation> {
    static final String DIFFERS = "A new simulation that loaded the save of the last reload stepped differently from"
            + " the one that reloaded it. load() keeps something of the state before. Build the library's world anew,"
            + " and reset every field that is not saved.";

    private final Game<S> game;
    private final MatchTerms terms;
    private @Nullable Replica<S> replica;

    LateJoiner(Game<S> game, MatchTerms terms) {
        this.game = game;
        this.terms = terms;
    }

    /** Follows the original, which has just stepped a bundle, and returns the replica that must equal it. */
    Replica<S> follow(Replica<S> original, byte[] bundle) {
        if (replica == null || original.hasJustReloaded()) {
            replica = Replica.rebuild(game, terms, original.checkpoint());
        } else {
            ReplicaStates.step(replica, bundle);
        }
        return replica;
    }
}
