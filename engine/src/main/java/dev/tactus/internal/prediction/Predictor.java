package dev.tactus.internal.prediction;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.graph.StateCopier;
import dev.tactus.internal.replica.BundleListener;
import dev.tactus.internal.replica.EngineState;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.wire.MatchTerms;
import org.agrona.DirectBuffer;

/**
 * A second replica, stepped with guessed bundles. It only ever reads the confirmed one.
 *
 * @param <S> the game's state
 */
public final class Predictor<S extends Simulation> {
    /** Makes the bundles that are expected. */
    public interface Guesser {
        /** The bundle that follows a predicted state, valid until the next call. */
        DirectBuffer guess(EngineState predicted);
    }

    /** More than the longest window at the highest rate. */
    private static final int TICKS = 1024;

    private final long[] digests = new long[TICKS];
    private final boolean[] timed = new boolean[TICKS];
    private final StateCopier copier;
    private final Replica<S> replica;
    private final Guesser guesser;
    private final EffectDeduplicator effects;

    /** Makes the replica, which is of no use before {@link #rebuild}. */
    public Predictor(Game<S> game, MatchTerms terms, Guesser guesser, EffectDeduplicator effects) {
        this.guesser = guesser;
        this.effects = effects;
        replica = Replica.scratch(game, terms);
        copier = new StateCopier(game.version());
    }

    /** The predicted state. */
    public S simulation() {
        return replica.simulation();
    }

    /** Starts again from the confirmed state, and predicts up to a tick. */
    public void rebuild(Replica<S> confirmed, long tick) {
        replica.state().copyFrom(confirmed.state());
        copier.copy(confirmed.simulation(), replica.simulation());
        effects.onRollback();
        while (replica.state().tick() < tick) {
            advance();
        }
    }

    /** Predicts one more tick. */
    public void advance() {
        replica.step(guesser.guess(replica.state()), BundleListener.NONE);
        int slot = slotOf(replica);
        timed[slot] = replica.hasReadTimes();
        digests[slot] = replica.bundleDigest(timed[slot]);
        effects.onPredicted(replica);
    }

    /**
     * Whether the tick that was just confirmed differs from its prediction. The times of events count only
     * if the game looked at them. A copy of an inexact game drifts even with the right bundles, so it always does.
     */
    public boolean isContradictedBy(Replica<S> confirmed) {
        int slot = slotOf(confirmed);
        return !confirmed.loadsExactly() || confirmed.bundleDigest(timed[slot]) != digests[slot];
    }

    private static int slotOf(Replica<?> stepped) {
        return (int) stepped.state().tick() & (TICKS - 1);
    }
}
