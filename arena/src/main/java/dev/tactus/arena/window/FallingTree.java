package dev.tactus.arena.window;

/** A tree on its way down, away from the player who felled it. */
record FallingTree(int player, TilePosition position, boolean leftwards, long sinceNs) {
    static final long LENGTH_NS = 900_000_000;

    /** From 0 at the blow to 1 when nothing is left to see, and on from there. */
    double progress(long nowNs) {
        return (double) (nowNs - sinceNs) / LENGTH_NS;
    }
}
