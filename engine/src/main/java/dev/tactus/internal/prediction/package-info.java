/** Running ahead of the confirmed state, and going back when a bundle contradicts the guess. */
@NullMarked
package dev.tactus.internal.prediction;

import org.jspecify.annotations.NullMarked;
