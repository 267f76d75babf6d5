package dev.tactus.arena;

import static dev.tactus.arena.Arena.TILE_UNITS;

import org.jspecify.annotations.Nullable;

/**
 * Indexes the present players by tile, so that a collision check looks only at nearby ones. It is rebuilt on load, so
 * no result may depend on the order of the players within a tile.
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

    /** Whether a player placed here would overlap another. */
    boolean isTaken(int x, int y) {
        return isBlocked(-WIDTH, -WIDTH, x, y);
    }

    /**
     * Whether a move runs into another player. Players who already overlap, as when one rejoins, do not block each
     * other.
     */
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
