package dev.tactus.arena.window;

import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Who has felled the most trees. The followed player is always listed. */
final class Scoreboard {
    static final int MAX_ROWS = 8;
    static final int WIDTH = Minimap.SIZE + 2 * Minimap.BORDER;
    private static final int ROW = 22;

    private Scoreboard() {}

    static List<Avatar> rows(Scene scene) {
        List<Avatar> ranked = new ArrayList<>(scene.present());
        ranked.sort(Comparator.comparingInt((Avatar avatar) -> avatar.score).reversed());
        for (int place = MAX_ROWS; place < ranked.size(); place++) {
            if (ranked.get(place).player == scene.focus) {
                ranked.set(MAX_ROWS - 1, ranked.get(place));
            }
        }
        return ranked.subList(0, Math.min(ranked.size(), MAX_ROWS));
    }

    static void paint(Graphics2D g, Camera camera, Scene scene) {
        List<Avatar> rows = rows(scene);
        int left = camera.width() - WindowTheme.MARGIN - WIDTH;
        int right = left + WIDTH - 14;
        int y = WindowTheme.MARGIN + 23;
        int players = scene.present().size();
        Drawing.panel(g, left, WindowTheme.MARGIN, WIDTH, 38 + ROW * rows.size());
        TextPainter.left(
                g,
                WindowTheme.SMALL,
                WindowTheme.MUTED,
                players + (players == 1 ? " player" : " players"),
                left + 14,
                y);
        TextPainter.right(g, WindowTheme.SMALL, WindowTheme.MUTED, "trees", right, y);
        for (Avatar avatar : rows) {
            y += ROW;
            if (avatar.player == scene.focus) {
                Drawing.box(g, Drawing.alpha(WindowTheme.TEXT, 0.13), left + 6, y - 16, WIDTH - 12, ROW, 6);
            }
            String score = Integer.toString(avatar.score);
            int room = WIDTH - 52 - TextPainter.width(g, WindowTheme.BOLD, score);
            Drawing.dot(g, WindowTheme.playerColour(avatar.player), left + 19, y - 5, 4.5);
            TextPainter.left(
                    g,
                    WindowTheme.PLAIN,
                    WindowTheme.TEXT,
                    TextPainter.fit(g, WindowTheme.PLAIN, avatar.label(), room),
                    left + 31,
                    y);
            TextPainter.right(g, WindowTheme.BOLD, WindowTheme.TEXT, score, right, y);
        }
    }
}
