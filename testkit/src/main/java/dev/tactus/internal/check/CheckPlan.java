package dev.tactus.internal.check;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.wire.MatchTerms;
import java.io.Serializable;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What a check plays. When the game ends a match, another follows with the next seed, until the ticks are used up.
 *
 * @param replay gives the match of the first seed, which is then the only one; null if the check makes its inputs up
 */
@SuppressWarnings("ArrayRecordComponent") // Plans are never compared.
public record CheckPlan(
        long seed,
        int ticks,
        int players,
        int tickRate,
        int maxSeats,
        byte[] parameters,
        @Nullable ReplayInputs replay) implements Serializable {
    /** The match with this seed, before its first tick. */
    <S extends Simulation> Replica<S> begin(Game<S> game, long matchSeed) {
        return replay != null && matchSeed == seed
                ? replay.begin(game, terms(matchSeed))
                : new Replica<>(game, terms(matchSeed), 0);
    }

    /** The bundles of a checked match. */
    <S extends Simulation> BundleSource<S> bundles(Game<S> game, long inputSeed) {
        return replay != null ? replay.play() : new BundleGenerator<>(game, this, inputSeed);
    }

    /** Whether the match with this seed is played, once so many ticks have been. */
    boolean goesOn(long matchSeed, long ticksPlayed) {
        return ticksPlayed < ticks && (replay == null || matchSeed == seed);
    }

    /** The tick of a checked match's first state. The check counts from there, and only its report adds this. */
    long firstTick() {
        return replay == null ? 0 : replay.firstTick();
    }

    /** The timeouts here are placeholders, because they do not affect how a replica steps. */
    MatchTerms terms(long matchSeed) {
        return new MatchTerms(1, matchSeed, tickRate, 1, maxSeats, 0, 1, 1, new UnsafeBuffer(parameters.clone()));
    }
}
