/** A game's typed messages as bytes. docs/reference/messages.md describes those. */
@NullMarked
package dev.tactus.internal.message;

import org.jspecify.annotations.NullMarked;
