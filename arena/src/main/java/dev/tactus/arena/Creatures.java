package dev.tactus.arena;

import static dev.tactus.arena.Arena.CREATURES;

import dev.tactus.game.Dice;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;

/** The animals that wander over the map. Obstacles block them, but they block no player. */
final class Creatures {
    private static final int MIN_WALK_MS = 500;
    private static final int MAX_WALK_MS = 3000;

    private final TickDistance tickDistance = new TickDistance(2 * Arena.TILE_UNITS);
    private final int[] x = new int[CREATURES];
    private final int[] y = new int[CREATURES];
    private final int[] dx = new int[CREATURES];
    private final int[] dy = new int[CREATURES];
    private final long[] turnAtNs = new long[CREATURES];

    Creatures(TileMap tileMap, Dice dice) {
        for (int i = 0; i < CREATURES; i++) {
            int tile = tileMap.randomGrass(dice);
            x[i] = TileMap.centreX(tile);
            y[i] = TileMap.centreY(tile);
        }
    }

    int x(int creature) {
        return x[creature];
    }

    int y(int creature) {
        return y[creature];
    }

    void wander(TileMap tileMap, Dice dice, long startNs, long lengthNs) {
        tickDistance.beginTick(startNs, lengthNs);
        for (int i = 0; i < CREATURES; i++) {
            if (turnAtNs[i] <= startNs) {
                dx[i] = dice.nextInt(3) - 1;
                dy[i] = dice.nextInt(3) - 1;
                turnAtNs[i] = startNs + (MIN_WALK_MS + dice.nextInt(MAX_WALK_MS - MIN_WALK_MS)) * 1_000_000L;
            }
            for (int left = tickDistance.distance(dx[i], dy[i]); left > 0; left -= TickDistance.STRIDE) {
                int stride = Math.min(left, TickDistance.STRIDE);
                x[i] = tileMap.slideX(x[i], y[i], dx[i] * stride);
                y[i] = tileMap.slideY(x[i], y[i], dy[i] * stride);
            }
        }
    }

    void save(StateWriter out) {
        out.begin("creatures");
        out.putInts("x", x, 0, CREATURES);
        out.putInts("y", y, 0, CREATURES);
        out.putInts("dx", dx, 0, CREATURES);
        out.putInts("dy", dy, 0, CREATURES);
        out.putLongs("turnAtNs", turnAtNs, 0, CREATURES);
        out.end();
    }

    void load(StateReader in) {
        in.begin("creatures");
        in.getInts("x", x, 0, CREATURES);
        in.getInts("y", y, 0, CREATURES);
        in.getInts("dx", dx, 0, CREATURES);
        in.getInts("dy", dy, 0, CREATURES);
        in.getLongs("turnAtNs", turnAtNs, 0, CREATURES);
        in.end();
        for (int i = 0; i < CREATURES; i++) {
            TileMap.checkedPosition("x", x[i]);
            TileMap.checkedPosition("y", y[i]);
            StateBounds.check("dx", dx[i], -1, 1);
            StateBounds.check("dy", dy[i], -1, 1);
        }
    }
}
