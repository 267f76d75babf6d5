/** Loads a user's game from a jar, and tells its failures from the engine's. */
@NullMarked
package dev.tactus.cli.game;

import org.jspecify.annotations.NullMarked;
