package dev.tactus.bench.process;

import dev.tactus.arena.ArenaGame;
import dev.tactus.bench.load.ChecksumGame;
import dev.tactus.game.Game;

/**
 * What the server is to host.
 *
 * @param arena whether the game is Arena, and not the light one
 * @param players in all rooms together
 * @param spareSeats in each room, for newcomers who arrive before a leaver has gone
 */
public record HostingPlan(boolean arena, int tickRate, int rooms, int players, int spareSeats, long seed) {
    Game<?> game() {
        return arena ? ArenaGame.INSTANCE : new ChecksumGame();
    }
}
