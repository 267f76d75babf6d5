package dev.tactus.arena.window;

import dev.tactus.arena.Arena;
import dev.tactus.arena.Tile;
import org.jspecify.annotations.Nullable;

/** The column and row of a tile, which may lie outside the map. */
record TilePosition(int column, int row) {
    /** The tile under a point that is given in tiles. */
    static TilePosition under(double x, double y) {
        return new TilePosition((int) Math.floor(x), (int) Math.floor(y));
    }

    /** The tree that a player's axe would hit: the nearest in reach, with those ahead preferred. */
    static @Nullable TilePosition treeFor(Arena state, int player) {
        TilePosition own = of(state, player);
        double x = Scene.tiles(state.x(player)) + 0.6 * state.facingX(player);
        double y = Scene.tiles(state.y(player)) + 0.6 * state.facingY(player);
        TilePosition best = null;
        double bestDistance = Double.MAX_VALUE;
        for (int down = -Arena.REACH_TILES; down <= Arena.REACH_TILES; down++) {
            for (int across = -Arena.REACH_TILES; across <= Arena.REACH_TILES; across++) {
                TilePosition position = new TilePosition(own.column + across, own.row + down);
                double distance = Math.hypot(position.x() - x, position.y() - y);
                if (distance < bestDistance && position.canBeChopped(state, player)) {
                    best = position;
                    bestDistance = distance;
                }
            }
        }
        return best;
    }

    private static TilePosition of(Arena state, int player) {
        return new TilePosition(state.x(player) / Arena.TILE_UNITS, state.y(player) / Arena.TILE_UNITS);
    }

    boolean canBeChopped(Arena state, int player) {
        TilePosition own = of(state, player);
        return state.tile(column, row) == Tile.TREE
                && Math.abs(own.column - column) <= Arena.REACH_TILES
                && Math.abs(own.row - row) <= Arena.REACH_TILES;
    }

    double x() {
        return column + 0.5;
    }

    double y() {
        return row + 0.5;
    }
}
