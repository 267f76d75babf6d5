package dev.tactus.internal.server.storage;

import dev.tactus.internal.file.Generation;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.file.SeatKey;
import dev.tactus.internal.state.StoredState;
import java.util.Map;

/**
 * All that one save holds but the bans, copied on the simulation's thread for the file thread to write.
 *
 * @param ended whether the match has its result
 * @param checkpoint is empty unless the game is inexact
 */
@SuppressWarnings("ArrayRecordComponent") // Images are never compared.
record SaveImage(
        MatchHeader header,
        Generation generation,
        long tick,
        boolean ended,
        Map<Integer, SeatKey> keys,
        StoredState state,
        byte[] checkpoint) {}
