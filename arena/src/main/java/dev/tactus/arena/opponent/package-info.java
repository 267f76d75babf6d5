/** Bots for a person to play against. Unlike {@link dev.tactus.arena.bot.ArenaBot}, which is a load, they have a goal. */
@NullMarked
package dev.tactus.arena.opponent;

import org.jspecify.annotations.NullMarked;
