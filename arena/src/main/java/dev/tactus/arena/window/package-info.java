/**
 * Arena in a Swing window. A {@code WindowController} for a live match or a replay handles input and updates a
 * {@code Scene}, which {@code ArenaPanel} paints. While the window is open, all of this runs on Swing's thread.
 *
 * <p>A tree falls as soon as that is predicted, and grows back at once if the prediction was wrong. Chat shows only
 * when it is confirmed. Cursors are signals, so a replay has none.
 */
@NullMarked
package dev.tactus.arena.window;

import org.jspecify.annotations.NullMarked;
