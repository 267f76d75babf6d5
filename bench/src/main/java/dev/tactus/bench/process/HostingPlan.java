package dev.tactus.bench.process;

import dev.tactus.arena.ArenaGame;
import dev.tactus.bench.load.ChecksumGame;
import dev.tactus.game.Game;

/**
 * What the server's process is to host.
 *
 * @param arena true for Arena, false for {@link ChecksumGame}
 * @param players in all rooms together
 * @param spareSeats in each room, for new players who arrive before a leaving one has gone
 */
public record HostingPlan(boolean arena, int tickRate, int rooms, int players, int spareSeats, long seed) {
    Game<?> game() {
        return arena ? ArenaGame.INSTANCE : new ChecksumGame();
    }
}
