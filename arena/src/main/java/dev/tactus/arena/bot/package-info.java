/** A headless player that is a measured load: it follows a script, and accounts for each input. */
@NullMarked
package dev.tactus.arena.bot;

import org.jspecify.annotations.NullMarked;
