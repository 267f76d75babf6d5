package dev.tactus.arena.window;

import dev.tactus.arena.Arena;
import dev.tactus.arena.Tile;
import org.jspecify.annotations.Nullable;

/** A tile of the map, or beyond it. */
record Spot(int column, int row) {
    /** The tile under a point that is given in tiles. */
    static Spot under(double x, double y) {
        return new Spot((int) Math.floor(x), (int) Math.floor(y));
    }

    /** The tree that a player's axe would hit: the nearest in reach, with those ahead preferred. */
    static @Nullable Spot treeFor(Arena state, int player) {
        Spot own = of(state, player);
        double x = Scene.tiles(state.x(player)) + 0.6 * state.facingX(player);
        double y = Scene.tiles(state.y(player)) + 0.6 * state.facingY(player);
        Spot best = null;
        double bestDistance = Double.MAX_VALUE;
        for (int down = -Arena.REACH_TILES; down <= Arena.REACH_TILES; down++) {
            for (int across = -Arena.REACH_TILES; across <= Arena.REACH_TILES; across++) {
                Spot spot = new Spot(own.column + across, own.row + down);
                double distance = Math.hypot(spot.x() - x, spot.y() - y);
                if (distance < bestDistance && spot.canBeChopped(state, player)) {
                    best = spot;
                    bestDistance = distance;
                }
            }
        }
        return best;
    }

    private static Spot of(Arena state, int player) {
        return new Spot(state.x(player) / Arena.TILE_UNITS, state.y(player) / Arena.TILE_UNITS);
    }

    boolean canBeChopped(Arena state, int player) {
        Spot own = of(state, player);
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
