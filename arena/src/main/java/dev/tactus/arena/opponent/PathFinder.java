package dev.tactus.arena.opponent;

import static dev.tactus.arena.Arena.SIZE_TILES;
import static dev.tactus.arena.Arena.TILE_UNITS;

import dev.tactus.arena.Arena;
import java.util.Arrays;

/** Finds the shortest path from every tile to one goal, around the obstacles that stood when the goal was set. */
final class PathFinder {
    static final int UNREACHED = Integer.MAX_VALUE;

    private static final int[] NEIGHBOUR_OFFSETS = {-1, 1, -SIZE_TILES, SIZE_TILES};

    /** A bot that is further than this from the middle of its tile gets stuck on corners. */
    private static final int LEEWAY_UNITS = 30;

    private final int[] steps = new int[SIZE_TILES * SIZE_TILES];
    private final int[] queue = new int[steps.length];

    /** Where to steer: -1, 0 or 1 along each axis. */
    record Heading(int dx, int dy) {
        static final Heading STILL = new Heading(0, 0);
    }

    void setGoal(Arena state, int column, int row) {
        Arrays.fill(steps, UNREACHED);
        queue[0] = row * SIZE_TILES + column;
        steps[queue[0]] = 0;
        for (int head = 0, tail = 1; head < tail; head++) {
            for (int side : NEIGHBOUR_OFFSETS) {
                int next = queue[head] + side;
                if (state.tile(next % SIZE_TILES, next / SIZE_TILES).isOpen() && steps[next] == UNREACHED) {
                    steps[next] = steps[queue[head]] + 1;
                    queue[tail++] = next;
                }
            }
        }
    }

    /** How many tiles lie between a position and the goal. */
    int stepsFrom(int x, int y) {
        return steps[y / TILE_UNITS * SIZE_TILES + x / TILE_UNITS];
    }

    Heading headingFrom(int x, int y) {
        int here = y / TILE_UNITS * SIZE_TILES + x / TILE_UNITS;
        int dx = directionToGoal(here, 1);
        int dy = directionToGoal(here, SIZE_TILES);
        if (dx != 0 && dy != 0 && steps[here + dx + dy * SIZE_TILES] == UNREACHED) {
            dy = 0;
        }
        return new Heading(dx != 0 ? dx : toMiddle(x), dy != 0 ? dy : toMiddle(y));
    }

    private int directionToGoal(int here, int stride) {
        return steps[here + stride] < steps[here] ? 1 : steps[here - stride] < steps[here] ? -1 : 0;
    }

    private static int toMiddle(int units) {
        int off = TILE_UNITS / 2 - units % TILE_UNITS;
        return Math.abs(off) > LEEWAY_UNITS ? Integer.signum(off) : 0;
    }
}
