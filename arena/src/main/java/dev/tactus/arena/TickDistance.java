package dev.tactus.arena;

/**
 * How far a player or creature moves in the current tick. Rounding is done on the match's clock and not on the tick's
 * length, so the distances of each second add up to exactly the speed, at any tick rate.
 */
final class TickDistance {
    /** The longest single move: short enough that nothing passes through a body or a tile. */
    static final int STRIDE = 64;

    private static final long SECOND_NS = 1_000_000_000L;

    private final int unitsPerSecond;
    private int straight;
    private int diagonal;

    TickDistance(int unitsPerSecond) {
        this.unitsPerSecond = unitsPerSecond;
    }

    void beginTick(long startNs, long lengthNs) {
        long phaseNs = startNs % SECOND_NS;
        straight = unitsCovered(unitsPerSecond, phaseNs, lengthNs);
        // 181 / 256 is one over the square root of two.
        diagonal = unitsCovered(unitsPerSecond * 181 / 256, phaseNs, lengthNs);
    }

    /** The distance to move along each axis whose direction is not 0. */
    int distance(int dx, int dy) {
        if (dx == 0 && dy == 0) {
            return 0;
        }
        return dx != 0 && dy != 0 ? diagonal : straight;
    }

    private static int unitsCovered(long speed, long phaseNs, long lengthNs) {
        return (int) ((phaseNs + lengthNs) * speed / SECOND_NS - phaseNs * speed / SECOND_NS);
    }
}
