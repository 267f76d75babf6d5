/** What a game implements, and what it sees during a tick. */
@NullMarked
package dev.tactus.game;

import org.jspecify.annotations.NullMarked;
