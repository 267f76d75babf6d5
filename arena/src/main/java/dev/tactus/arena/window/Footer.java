package dev.tactus.arena.window;

import java.awt.Color;
import java.awt.Graphics2D;
import java.util.List;

/** The window's lower left: the keys that do something, and the chat above them. */
final class Footer {
    static final int HEIGHT = 34;
    static final int CHAT_WIDTH = 400;

    private static final double LINE_NS = 12e9;
    private static final double FADE_NS = 1e9;
    private static final int ROW = 18;
    private static final int MAX_CHAT_HEIGHT = 230;

    private Footer() {}

    static void hints(Graphics2D g, List<Show.Hint> hints, int bottom) {
        int width = 2;
        for (Show.Hint hint : hints) {
            width += capWidth(g, hint) + Words.width(g, Ink.SMALL, hint.action()) + 20;
        }
        Ink.panel(g, Ink.MARGIN, bottom - HEIGHT, width, HEIGHT);
        int x = Ink.MARGIN + 8;
        for (Show.Hint hint : hints) {
            int cap = capWidth(g, hint);
            Ink.box(g, Ink.alpha(Ink.TEXT, 0.17), x, bottom - HEIGHT + 7, cap, 20, 5);
            Words.centred(g, Ink.SMALL_BOLD, Ink.TEXT, hint.key(), x + cap / 2.0, bottom - 13);
            Words.left(g, Ink.SMALL, Ink.MUTED, hint.action(), x + cap + 6, bottom - 13);
            x += cap + Words.width(g, Ink.SMALL, hint.action()) + 20;
        }
    }

    private static int capWidth(Graphics2D g, Show.Hint hint) {
        return Math.max(20, Words.width(g, Ink.SMALL_BOLD, hint.key()) + 12);
    }

    /** Lines fade after a while, and come back while the player types. */
    static void chat(Graphics2D g, Scene scene, boolean typing, int bottom) {
        int y = bottom;
        for (ChatLog.Line line : scene.chat.newestFirst()) {
            double opacity = typing ? 1 : Ink.clamp((LINE_NS - (scene.nowNs - line.sinceNs())) / FADE_NS);
            if (opacity == 0 || bottom - y > MAX_CHAT_HEIGHT) {
                return;
            }
            y -= line(g, line, opacity, y) + 3;
        }
    }

    /** Name and text are drawn apart, so that a right-to-left one cannot change places with the other. */
    private static int line(Graphics2D window, ChatLog.Line line, double opacity, int bottom) {
        boolean note = line.player() == ChatLog.NOBODY;
        String name = Words.fit(window, Ink.BOLD, line.name(), CHAT_WIDTH / 3);
        int indent = name.isEmpty() ? 0 : Words.width(window, Ink.BOLD, name) + 7;
        List<String> rows = Words.wrap(window, Ink.PLAIN, line.text(), CHAT_WIDTH - 20, indent);
        int width = rows.size() > 1 ? CHAT_WIDTH : indent + Words.width(window, Ink.PLAIN, rows.get(0)) + 20;
        int height = rows.size() * ROW + 6;
        Graphics2D g = (Graphics2D) window.create(Ink.MARGIN, bottom - height, width, height);
        Ink.box(g, Ink.alpha(Ink.PANEL, opacity), 0, 0, width, height, 8);
        Words.left(g, Ink.BOLD, Ink.alpha(note ? Ink.MUTED : Ink.of(line.player()), opacity), name, 10, 17);
        Color colour = Ink.alpha(note ? Ink.MUTED : Ink.TEXT, opacity);
        for (int i = 0; i < rows.size(); i++) {
            Words.left(g, Ink.PLAIN, colour, rows.get(i), 10 + (i == 0 ? indent : 0), 17 + i * ROW);
        }
        g.dispose();
        return height;
    }
}
