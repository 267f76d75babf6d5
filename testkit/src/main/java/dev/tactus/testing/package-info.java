/**
 * For a game's own tests, in any test framework. A failure is an {@link AssertionError}.
 *
 * <p>{@link dev.tactus.testing.DeterminismCheck} tests the rules alone: that stepping, saving and loading give the same
 * state everywhere. {@link dev.tactus.testing.SimulatedMatch} runs the real server and clients on virtual time, over
 * {@link dev.tactus.testing.SimulatedLink}s with delay and loss. Both take their inputs from
 * {@link dev.tactus.game.Game#sampleInput}, and need the same JVM option as the game.
 *
 * <p>On the module path this is the module {@code dev.tactus.testkit}. A module that requires
 * {@code dev.tactus.transport} can use it without naming it.
 */
@NullMarked
package dev.tactus.testing;

import org.jspecify.annotations.NullMarked;
