/** Runs ahead of the confirmed state, and rolls back when a bundle contradicts the guess. */
@NullMarked
@OwnedBy(OwnedBy.Role.GAME)
package dev.tactus.internal.prediction;

import dev.tactus.internal.thread.OwnedBy;
import org.jspecify.annotations.NullMarked;
