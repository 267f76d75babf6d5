package dev.tactus.arena.window;

import java.awt.Color;
import java.awt.Graphics2D;
import java.util.List;

/** The window's lower left: the keys that do something, and the chat above them. */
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
            width += capWidth(g, hint) + TextPainter.width(g, Drawing.SMALL, hint.action()) + 20;
        }
        Drawing.panel(g, Drawing.MARGIN, bottom - HEIGHT, width, HEIGHT);
        int x = Drawing.MARGIN + 8;
        for (WindowController.Hint hint : hints) {
            int cap = capWidth(g, hint);
            Drawing.box(g, Drawing.alpha(Drawing.TEXT, 0.17), x, bottom - HEIGHT + 7, cap, 20, 5);
            TextPainter.centred(g, Drawing.SMALL_BOLD, Drawing.TEXT, hint.key(), x + cap / 2.0, bottom - 13);
            TextPainter.left(g, Drawing.SMALL, Drawing.MUTED, hint.action(), x + cap + 6, bottom - 13);
            x += cap + TextPainter.width(g, Drawing.SMALL, hint.action()) + 20;
        }
    }

    private static int capWidth(Graphics2D g, WindowController.Hint hint) {
        return Math.max(20, TextPainter.width(g, Drawing.SMALL_BOLD, hint.key()) + 12);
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

    /** Name and text are drawn apart, so that a right-to-left one cannot change places with the other. */
    private static int line(Graphics2D window, ChatLog.Line line, double opacity, int bottom) {
        boolean note = line.player() == ChatLog.NOBODY;
        String name = TextPainter.fit(window, Drawing.BOLD, line.name(), CHAT_WIDTH / 3);
        int indent = name.isEmpty() ? 0 : TextPainter.width(window, Drawing.BOLD, name) + 7;
        List<String> rows = TextPainter.wrap(window, Drawing.PLAIN, line.text(), CHAT_WIDTH - 20, indent);
        int width = rows.size() > 1 ? CHAT_WIDTH : indent + TextPainter.width(window, Drawing.PLAIN, rows.get(0)) + 20;
        int height = rows.size() * ROW + 6;
        Graphics2D g = (Graphics2D) window.create(Drawing.MARGIN, bottom - height, width, height);
        Drawing.box(g, Drawing.alpha(Drawing.PANEL, opacity), 0, 0, width, height, 8);
        TextPainter.left(
                g,
                Drawing.BOLD,
                Drawing.alpha(note ? Drawing.MUTED : Drawing.of(line.player()), opacity),
                name,
                10,
                17);
        Color colour = Drawing.alpha(note ? Drawing.MUTED : Drawing.TEXT, opacity);
        for (int i = 0; i < rows.size(); i++) {
            TextPainter.left(g, Drawing.PLAIN, colour, rows.get(i), 10 + (i == 0 ? indent : 0), 17 + i * ROW);
        }
        g.dispose();
        return height;
    }
}
