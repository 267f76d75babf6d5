/**
 * Arena in a Swing window. A {@code WindowController}, live or recorded, takes the keys and keeps a {@code Scene} up to date, and the
 * {@code ArenaPanel} has that painted. While the window is open, all of it runs on Swing's thread.
 */
@NullMarked
package dev.tactus.arena.window;

import org.jspecify.annotations.NullMarked;
