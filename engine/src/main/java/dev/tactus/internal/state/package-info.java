/** A game's state as bytes and as a hash. */
@NullMarked
package dev.tactus.internal.state;

import org.jspecify.annotations.NullMarked;
