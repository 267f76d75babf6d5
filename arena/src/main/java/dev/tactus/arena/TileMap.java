package dev.tactus.arena;

import static dev.tactus.arena.Arena.SIZE_TILES;
import static dev.tactus.arena.Arena.TILE_UNITS;

import dev.tactus.game.Dice;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;

/** The tile map, and the stumps that are growing back. A rim of rock keeps players and creatures inside it. */
final class TileMap {
    static final int TILES = SIZE_TILES * SIZE_TILES;
    static final int TREES = 1400;
    static final long REGROW_NS = 20_000_000_000L;

    /** From the centre of a player or creature to the side of its square. */
    static final int BODY_RADIUS = 96;

    private static final int BLOCK_TILES = 8;
    private static final Tile[] KINDS = Tile.values();

    private final byte[] tiles = new byte[TILES];

    // Oldest first: every tree takes equally long, so only the first stump can be due.
    private final int[] stumps = new int[TREES];
    private final long[] regrowAtNs = new long[TREES];
    private int stumpCount;

    TileMap(Dice dice) {
        for (int i = 0; i < SIZE_TILES; i++) {
            set(index(i, 0), Tile.ROCK);
            set(index(i, SIZE_TILES - 1), Tile.ROCK);
            set(index(0, i), Tile.ROCK);
            set(index(SIZE_TILES - 1, i), Tile.ROCK);
        }
        for (int top = 0; top < SIZE_TILES; top += BLOCK_TILES) {
            for (int left = 0; left < SIZE_TILES; left += BLOCK_TILES) {
                if (dice.nextBoolean()) {
                    placeObstacle(left, top, dice);
                }
            }
        }
        for (int tree = 0; tree < TREES; tree++) {
            set(randomGrass(dice), Tile.TREE);
        }
    }

    /** Each obstacle keeps two tiles from the edge of its block, so that no ground is ever walled in. */
    private void placeObstacle(int blockLeft, int blockTop, Dice dice) {
        Tile kind = dice.nextBoolean() ? Tile.ROCK : Tile.WATER;
        int width = 1 + dice.nextInt(4);
        int height = 1 + dice.nextInt(4);
        int left = blockLeft + 2 + dice.nextInt(5 - width);
        int top = blockTop + 2 + dice.nextInt(5 - height);
        for (int row = top; row < top + height; row++) {
            for (int column = left; column < left + width; column++) {
                set(index(column, row), kind);
            }
        }
    }

    static int index(int column, int row) {
        return row * SIZE_TILES + column;
    }

    static int centreX(int index) {
        return index % SIZE_TILES * TILE_UNITS + TILE_UNITS / 2;
    }

    static int centreY(int index) {
        return index / SIZE_TILES * TILE_UNITS + TILE_UNITS / 2;
    }

    /** Returns a loaded coordinate, or throws if a player or creature there would overlap the rim. */
    static int checkedPosition(String field, int units) {
        return StateBounds.check(field, units, TILE_UNITS + BODY_RADIUS, (SIZE_TILES - 1) * TILE_UNITS - BODY_RADIUS);
    }

    Tile get(int index) {
        return KINDS[tiles[index]];
    }

    private void set(int index, Tile kind) {
        tiles[index] = kind.code();
    }

    /** Two thirds of the map are always grass, so few draws are needed. */
    int randomGrass(Dice dice) {
        for (int draw = 0; draw < TILES; draw++) {
            int index = dice.nextInt(TILES);
            if (get(index) == Tile.GRASS) {
                return index;
            }
        }
        throw new IllegalStateException("The map has no grass");
    }

    /** Moves a player or creature along x by less than a tile, and returns its new x. It stops at an obstacle. */
    int slideX(int x, int y, int distance) {
        return slide(x, y, distance, 1, SIZE_TILES);
    }

    /** As {@link #slideX}, along y. */
    int slideY(int x, int y, int distance) {
        return slide(y, x, distance, SIZE_TILES, 1);
    }

    /**
     * Only a tile that is newly entered blocks a move, so a player can walk out of a tree that grew back around them.
     */
    private int slide(int along, int across, int distance, int alongStride, int acrossStride) {
        int edge = distance > 0 ? along + BODY_RADIUS - 1 : along - BODY_RADIUS;
        int entered = (edge + distance) / TILE_UNITS;
        if (entered == edge / TILE_UNITS) {
            return along + distance;
        }
        int first = entered * alongStride + (across - BODY_RADIUS) / TILE_UNITS * acrossStride;
        int second = entered * alongStride + (across + BODY_RADIUS - 1) / TILE_UNITS * acrossStride;
        if (get(first).isOpen() && get(second).isOpen()) {
            return along + distance;
        }
        return distance > 0 ? entered * TILE_UNITS - BODY_RADIUS : (entered + 1) * TILE_UNITS + BODY_RADIUS;
    }

    /** Fells the tree on a tile, and says whether there was one. */
    boolean fell(int index, long nowNs) {
        if (get(index) != Tile.TREE) {
            return false;
        }
        set(index, Tile.STUMP);
        stumps[stumpCount] = index;
        regrowAtNs[stumpCount++] = nowNs + REGROW_NS;
        return true;
    }

    void regrow(long nowNs) {
        int grown = 0;
        while (grown < stumpCount && regrowAtNs[grown] <= nowNs) {
            set(stumps[grown++], Tile.TREE);
        }
        if (grown > 0) {
            stumpCount -= grown;
            System.arraycopy(stumps, grown, stumps, 0, stumpCount);
            System.arraycopy(regrowAtNs, grown, regrowAtNs, 0, stumpCount);
        }
    }

    void save(StateWriter out) {
        out.begin("land");
        out.putBytes("tiles", tiles, 0, TILES);
        out.putInt("stumpCount", stumpCount);
        out.putInts("stumps", stumps, 0, stumpCount);
        out.putLongs("regrowAtNs", regrowAtNs, 0, stumpCount);
        out.end();
    }

    void load(StateReader in) {
        in.begin("land");
        in.getBytes("tiles", tiles, 0, TILES);
        stumpCount = StateBounds.check("stumpCount", in.getInt("stumpCount"), 0, TREES);
        in.getInts("stumps", stumps, 0, stumpCount);
        in.getLongs("regrowAtNs", regrowAtNs, 0, stumpCount);
        in.end();
        for (byte code : tiles) {
            StateBounds.check("tiles", code, 0, KINDS.length - 1);
        }
        for (int i = 0; i < stumpCount; i++) {
            StateBounds.check("stumps", stumps[i], 0, TILES - 1);
        }
    }
}
