package dev.tactus.internal.check;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.wire.MatchTerms;
import java.io.Serializable;
import org.agrona.concurrent.UnsafeBuffer;

/** What a check plays. When the game ends a match, another follows with the next seed, until the ticks are used up. */
@SuppressWarnings("ArrayRecordComponent") // Plans are never compared.
public record CheckPlan(long seed, int ticks, int players, int tickRate, int maxSeats, byte[] parameters)
        implements Serializable {
    /** The match with this seed, before its first tick. */
    <S extends Simulation> Replica<S> begin(Game<S> game, long matchSeed) {
        return new Replica<>(game, terms(matchSeed), 0);
    }

    /** The timeouts here are placeholders, because they do not affect how a replica steps. */
    MatchTerms terms(long matchSeed) {
        return new MatchTerms(1, matchSeed, tickRate, 1, maxSeats, 0, 1, 1, new UnsafeBuffer(parameters.clone()));
    }
}
