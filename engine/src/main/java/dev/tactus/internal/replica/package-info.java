/** One peer's copy of a match: the game's simulation and the engine's own state, stepped by bundles. */
@NullMarked
package dev.tactus.internal.replica;

import org.jspecify.annotations.NullMarked;
