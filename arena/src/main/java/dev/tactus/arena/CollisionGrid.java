package dev.tactus.arena;

import static dev.tactus.arena.Arena.TILE_UNITS;

import org.jspecify.annotations.Nullable;

/**
 * The present players by tile, so that collisions cost the same in any crowd. It is rebuilt on load, and no answer
 * depends on the order within a tile.
 */
final class CollisionGrid {
    private static final int WIDTH = 2 * TileMap.BODY_RADIUS;

    private final @Nullable ArenaPlayer[] firstOnTile = new ArenaPlayer[TileMap.TILES];

    void add(ArenaPlayer player) {
        int tile = tileOf(player);
        player.nextOnTile = firstOnTile[tile];
        firstOnTile[tile] = player;
    }

    void remove(ArenaPlayer player) {
        int tile = tileOf(player);
        if (firstOnTile[tile] == player) {
            firstOnTile[tile] = player.nextOnTile;
            return;
        }
        for (ArenaPlayer before = firstOnTile[tile]; before != null; before = before.nextOnTile) {
            if (before.nextOnTile == player) {
                before.nextOnTile = player.nextOnTile;
                return;
            }
        }
    }

    /** Whether any player's body overlaps one at this place. */
    boolean isTaken(int x, int y) {
        return isBlocked(-WIDTH, -WIDTH, x, y);
    }

    /** Whether a move runs into a player. Bodies that overlap already, as after a return, may part freely. */
    boolean isBlocked(int fromX, int fromY, int toX, int toY) {
        for (int row = (toY - WIDTH) / TILE_UNITS; row <= (toY + WIDTH) / TILE_UNITS; row++) {
            for (int column = (toX - WIDTH) / TILE_UNITS; column <= (toX + WIDTH) / TILE_UNITS; column++) {
                for (ArenaPlayer other = firstOnTile[TileMap.index(column, row)];
                        other != null;
                        other = other.nextOnTile) {
                    if (overlaps(other, toX, toY) && !overlaps(other, fromX, fromY)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private static boolean overlaps(ArenaPlayer other, int x, int y) {
        return Math.abs(other.x - x) < WIDTH && Math.abs(other.y - y) < WIDTH;
    }

    private static int tileOf(ArenaPlayer player) {
        return TileMap.index(player.x / TILE_UNITS, player.y / TILE_UNITS);
    }
}
