package dev.tactus.arena.window;

/**
 * Where a player or creature is drawn, in tiles. The position is interpolated between the last two ticks. When a
 * rollback corrects it, both ticks move at once and the difference becomes an offset that fades. So the picture never
 * jumps, and new movement is never delayed.
 */
final class SmoothedPosition {
    /** The offset shrinks to 1/e in this time. */
    static final long FADE_NS = 90_000_000;

    /** A correction of more than this is shown as a jump, since so long a slide would look worse. */
    static final double MAX_SLIDE_TILES = 6;

    private static final double MIN_WALK_TILES = 1e-4;

    private boolean placed;
    private double fromX;
    private double fromY;
    private double toX;
    private double toY;
    private double offsetX;
    private double offsetY;
    private double x;
    private double y;
    private double walked;
    private boolean facingLeft;

    /** Takes the position in the next tick. */
    void advance(double newX, double newY) {
        if (!placed) {
            place(newX, newY);
        }
        fromX = toX;
        fromY = toY;
        toX = newX;
        toY = newY;
        if (toX != fromX) {
            facingLeft = toX < fromX;
        }
    }

    /** Replaces the position in the last tick, after a rollback. */
    void correct(double newX, double newY) {
        double jumpX = newX - toX;
        double jumpY = newY - toY;
        offsetX -= jumpX;
        offsetY -= jumpY;
        fromX += jumpX;
        fromY += jumpY;
        toX = newX;
        toY = newY;
        if (!placed || Math.hypot(offsetX, offsetY) > MAX_SLIDE_TILES) {
            place(newX, newY);
        }
    }

    /** Forgets the position, so that the next one is shown without sliding to it. */
    void remove() {
        placed = false;
    }

    private void place(double newX, double newY) {
        placed = true;
        fromX = newX;
        fromY = newY;
        toX = newX;
        toY = newY;
        x = newX;
        y = newY;
        offsetX = 0;
        offsetY = 0;
    }

    /** Works out the position for a frame, which comes {@code elapsedNs} after the last. */
    void frame(double tickFraction, long elapsedNs) {
        double kept = Math.exp((double) -elapsedNs / FADE_NS);
        offsetX *= kept;
        offsetY *= kept;
        double newX = fromX + (toX - fromX) * tickFraction + offsetX;
        double newY = fromY + (toY - fromY) * tickFraction + offsetY;
        walked += Math.hypot(newX - x, newY - y);
        x = newX;
        y = newY;
    }

    boolean isPlaced() {
        return placed;
    }

    double x() {
        return x;
    }

    double y() {
        return y;
    }

    boolean isFacingLeft() {
        return facingLeft;
    }

    /** The swing of the legs, from -1 to 1. It follows the ground covered, so feet do not skate. */
    double stride(double tilesPerCycle) {
        boolean walking = Math.hypot(toX - fromX, toY - fromY) > MIN_WALK_TILES;
        return walking ? Math.sin(walked / tilesPerCycle * 2 * Math.PI) : 0;
    }
}
