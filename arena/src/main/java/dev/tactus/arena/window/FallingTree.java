package dev.tactus.arena.window;

/** The animation of a felled tree, which falls away from the player who chopped it. */
record FallingTree(int player, TilePosition position, boolean leftwards, long sinceNs) {
    static final long LENGTH_NS = 900_000_000;

    /** 0 at the chop and 1 when the animation ends. It keeps growing after that. */
    double progress(long nowNs) {
        return (double) (nowNs - sinceNs) / LENGTH_NS;
    }
}
