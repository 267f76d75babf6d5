package dev.tactus.internal.client.shared;

import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.Replica;

/**
 * A match as a client has it, valid until that client steps again.
 *
 * @param position where the next bundle lies in the stream
 * @param lastBundles the stream's records that end there
 * @param <S> the game's state
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record HeldMatch<S extends Simulation>(Welcome welcome, Replica<S> replica, long position, byte[] lastBundles) {}
