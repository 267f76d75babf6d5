package dev.tactus.internal.server.storage;

import dev.tactus.game.Simulation;
import dev.tactus.internal.file.Generation;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.file.SeatKey;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.wire.MatchTerms;
import java.util.Map;

/**
 * What a match begins with on this server, whether it is new or loaded.
 *
 * @param header has the world's id, which is random for each new match and kept when it is loaded
 * @param generation is higher than that of any file that the room has written before
 * @param keys of the seats that the state remembers, by player
 * @param <S> the game's state
 */
public record MatchStart<S extends Simulation>(
        MatchHeader header, Generation generation, Replica<S> replica, Map<Integer, SeatKey> keys) {
    public MatchTerms terms() {
        return header.terms();
    }
}
