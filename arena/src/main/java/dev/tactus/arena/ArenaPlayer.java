package dev.tactus.arena;

import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import org.jspecify.annotations.Nullable;

/** What Arena keeps for one seat. */
final class ArenaPlayer {
    boolean known;
    boolean present;
    int x;
    int y;
    int score;

    /** The direction of the held input. */
    int dx;

    int dy;

    /** The last direction that was not standing still. */
    int facingX;

    int facingY;

    /** A direction was pressed in this tick. Always false between ticks, and so not saved. */
    boolean pressed;

    /** The next player in this tile's list. Only {@link CollisionGrid} uses it. */
    @Nullable
    ArenaPlayer nextOnTile;

    void spawn(int tile) {
        known = true;
        x = TileMap.centreX(tile);
        y = TileMap.centreY(tile);
        score = 0;
        facingX = 0;
        facingY = 1;
    }

    void steer(int newDx, int newDy) {
        dx = newDx;
        dy = newDy;
        if (dx != 0 || dy != 0) {
            facingX = dx;
            facingY = dy;
            pressed = true;
        }
    }

    void save(StateWriter out) {
        out.putBoolean("present", present);
        out.putInt("x", x);
        out.putInt("y", y);
        out.putInt("score", score);
        out.putInt("dx", dx);
        out.putInt("dy", dy);
        out.putInt("facingX", facingX);
        out.putInt("facingY", facingY);
    }

    void load(StateReader in) {
        present = in.getBoolean("present");
        x = TileMap.checkedPosition("x", in.getInt("x"));
        y = TileMap.checkedPosition("y", in.getInt("y"));
        score = in.getInt("score");
        dx = StateBounds.check("dx", in.getInt("dx"), -1, 1);
        dy = StateBounds.check("dy", in.getInt("dy"), -1, 1);
        facingX = StateBounds.check("facingX", in.getInt("facingX"), -1, 1);
        facingY = StateBounds.check("facingY", in.getInt("facingY"), -1, 1);
    }
}
