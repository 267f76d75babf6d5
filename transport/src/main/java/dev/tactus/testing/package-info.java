/** For a game's own tests: a check of its determinism, and matches on a simulated network. Any test framework will do. */
@NullMarked
package dev.tactus.testing;

import org.jspecify.annotations.NullMarked;
