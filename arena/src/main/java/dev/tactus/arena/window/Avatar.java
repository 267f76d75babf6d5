package dev.tactus.arena.window;

import org.jspecify.annotations.Nullable;

/** What the window keeps about a player, beyond the state. */
final class Avatar {
    /** A cursor comes a few times a second, and closes in on its newest place at this pace. */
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

    /** A name comes with the confirmed join, and a predicted join is ahead of it. */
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
