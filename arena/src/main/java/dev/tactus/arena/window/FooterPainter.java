package dev.tactus.arena.window;

import java.awt.Color;
import java.awt.Graphics2D;
import java.util.List;

/** Paints the window's lower left: the key hints, and the chat above them. */
final class FooterPainter {
    static final int HEIGHT = 34;
    static final int CHAT_WIDTH = 400;

    private static final double LINE_NS = 12e9;
    private static final double FADE_NS = 1e9;
    private static final int ROW = 18;
    private static final int MAX_CHAT_HEIGHT = 230;

    private FooterPainter() {}

    static void hints(Graphics2D g, List<WindowController.Hint> hints, int bottom) {
        int width = 2;
        for (WindowController.Hint hint : hints) {
            width += capWidth(g, hint) + TextPainter.width(g, WindowTheme.SMALL, hint.action()) + 20;
        }
        Drawing.panel(g, WindowTheme.MARGIN, bottom - HEIGHT, width, HEIGHT);
        int x = WindowTheme.MARGIN + 8;
        for (WindowController.Hint hint : hints) {
            int cap = capWidth(g, hint);
            Drawing.box(g, Drawing.alpha(WindowTheme.TEXT, 0.17), x, bottom - HEIGHT + 7, cap, 20, 5);
            TextPainter.centred(g, WindowTheme.SMALL_BOLD, WindowTheme.TEXT, hint.key(), x + cap / 2.0, bottom - 13);
            TextPainter.left(g, WindowTheme.SMALL, WindowTheme.MUTED, hint.action(), x + cap + 6, bottom - 13);
            x += cap + TextPainter.width(g, WindowTheme.SMALL, hint.action()) + 20;
        }
    }

    private static int capWidth(Graphics2D g, WindowController.Hint hint) {
        return Math.max(20, TextPainter.width(g, WindowTheme.SMALL_BOLD, hint.key()) + 12);
    }

    /** Lines fade after a while, and come back while the player types. */
    static void chat(Graphics2D g, Scene scene, boolean typing, int bottom) {
        int y = bottom;
        for (ChatLog.Line line : scene.chat.newestFirst()) {
            double opacity = typing ? 1 : Drawing.clamp((LINE_NS - (scene.nowNs - line.sinceNs())) / FADE_NS);
            if (opacity == 0 || bottom - y > MAX_CHAT_HEIGHT) {
                return;
            }
            y -= line(g, line, opacity, y) + 3;
        }
    }

    /** Draws name and text separately, so that right-to-left script in one cannot reorder the two. */
    private static int line(Graphics2D window, ChatLog.Line line, double opacity, int bottom) {
        boolean note = line.player() == ChatLog.NOBODY;
        String name = TextPainter.fit(window, WindowTheme.BOLD, line.name(), CHAT_WIDTH / 3);
        int indent = name.isEmpty() ? 0 : TextPainter.width(window, WindowTheme.BOLD, name) + 7;
        List<String> rows = TextPainter.wrap(window, WindowTheme.PLAIN, line.text(), CHAT_WIDTH - 20, indent);
        int width =
                rows.size() > 1 ? CHAT_WIDTH : indent + TextPainter.width(window, WindowTheme.PLAIN, rows.get(0)) + 20;
        int height = rows.size() * ROW + 6;
        Graphics2D g = (Graphics2D) window.create(WindowTheme.MARGIN, bottom - height, width, height);
        Drawing.box(g, Drawing.alpha(WindowTheme.PANEL, opacity), 0, 0, width, height, 8);
        TextPainter.left(
                g,
                WindowTheme.BOLD,
                Drawing.alpha(note ? WindowTheme.MUTED : WindowTheme.playerColour(line.player()), opacity),
                name,
                10,
                17);
        Color colour = Drawing.alpha(note ? WindowTheme.MUTED : WindowTheme.TEXT, opacity);
        for (int i = 0; i < rows.size(); i++) {
            TextPainter.left(g, WindowTheme.PLAIN, colour, rows.get(i), 10 + (i == 0 ? indent : 0), 17 + i * ROW);
        }
        g.dispose();
        return height;
    }
}
