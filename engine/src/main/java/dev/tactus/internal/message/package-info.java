/** A game's typed messages as bytes. {@link dev.tactus.game.Message} describes the encoding. */
@NullMarked
package dev.tactus.internal.message;

import org.jspecify.annotations.NullMarked;
