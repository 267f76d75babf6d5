/** The commands that put a game or the engine to the test: check, simulate, replay and link. */
@NullMarked
package dev.tactus.cli.testing;

import org.jspecify.annotations.NullMarked;
