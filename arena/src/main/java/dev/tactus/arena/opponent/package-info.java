/**
 * Bots for a person to play against. They seek out trees, while an {@link dev.tactus.arena.bot.ArenaBot} moves at
 * random.
 */
@NullMarked
package dev.tactus.arena.opponent;

import org.jspecify.annotations.NullMarked;
