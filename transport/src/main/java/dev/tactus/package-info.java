/**
 * Where a game starts: {@link dev.tactus.Tactus} joins a match, hosts one, plays one offline or opens a replay.
 *
 * <p>Clients send inputs, never positions. The server orders them into one bundle a tick, and every peer, the server
 * included, steps the same simulation with the same bundles. To put a game on it:
 *
 * <ol>
 *   <li>Write its state and rules as a {@link dev.tactus.game.Simulation}, and name it in a {@link dev.tactus.game.Game}.
 *   <li>Start a server with {@link dev.tactus.Tactus#host}, in a process of its own or in a player's game.
 *   <li>Get a {@link dev.tactus.match.Client} from {@link dev.tactus.Tactus#join}. Each frame, give it the player's inputs,
 *       poll it, and draw its state.
 *   <li>Test the rules with {@link dev.tactus.testing.DeterminismCheck}.
 * </ol>
 *
 * <p>These hold in every package:
 *
 * <ul>
 *   <li>No argument or result is null unless it is marked {@code @Nullable}.
 *   <li>An array or buffer that a game passes in is copied before the call returns, and an array that it gets is its own.
 *   <li>A {@link org.agrona.DirectBuffer} that a game gets is lent: only read it, from 0 to its {@code capacity()}, and
 *       only during the call that handed it over.
 *   <li>What the network or another peer causes comes as a value, such as a {@link dev.tactus.match.Status}. A mistake in
 *       the calling code throws. The library never prints or exits, and logs through {@link System.Logger}.
 *   <li>An enum may gain constants, so give a {@code switch} a default. An interface that only the engine implements may
 *       gain methods. Nothing under {@code dev.tactus.internal} is API.
 * </ul>
 */
@NullMarked
package dev.tactus;

import org.jspecify.annotations.NullMarked;
