/** Finds out whether a game is deterministic, and what its state costs. */
@NullMarked
package dev.tactus.internal.check;

import org.jspecify.annotations.NullMarked;
