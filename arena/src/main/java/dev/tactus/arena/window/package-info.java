/**
 * Arena in a Swing window. A {@code WindowController} for a live match or a replay handles input and updates a
 * {@code Scene}, which {@code ArenaPanel} paints. While the window is open, all of this runs on Swing's thread.
 */
@NullMarked
package dev.tactus.arena.window;

import org.jspecify.annotations.NullMarked;
