/** A game's typed messages as bytes. docs/messages.md describes those. */
@NullMarked
package dev.tactus.internal.message;

import org.jspecify.annotations.NullMarked;
