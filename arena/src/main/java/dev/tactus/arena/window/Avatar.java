package dev.tactus.arena.window;

import org.jspecify.annotations.Nullable;

/** What the window keeps about a player in addition to the game's state. */
final class Avatar {
    /**
     * Cursor signals arrive only a few times a second. The drawn cursor's distance to the newest shrinks to 1/e in this
     * time.
     */
    private static final double CURSOR_GLIDE_NS = 60_000_000;

    final int player;
    final SmoothedPosition body = new SmoothedPosition();
    String name = "";
    int score;
    boolean facingAway;

    @Nullable
    FallingTree lastFall;

    ChatLog.@Nullable Line lastLine;

    boolean hasCursor;
    double cursorX;
    double cursorY;
    private double aimX;
    private double aimY;

    Avatar(int player) {
        this.player = player;
    }

    /** The name, or a placeholder while the join is only predicted: the name arrives with the confirmed join. */
    String label() {
        return name.isEmpty() ? "Player " + player : name;
    }

    void point(double x, double y) {
        aimX = x;
        aimY = y;
        if (!hasCursor) {
            hasCursor = true;
            cursorX = x;
            cursorY = y;
        }
    }

    void frame(double tickFraction, long elapsedNs) {
        body.frame(tickFraction, elapsedNs);
        double kept = Math.exp(-elapsedNs / CURSOR_GLIDE_NS);
        cursorX = aimX + (cursorX - aimX) * kept;
        cursorY = aimY + (cursorY - aimY) * kept;
    }
}
