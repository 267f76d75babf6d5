package dev.tactus.arena.window;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Paints what lies over the world and does not zoom: names, speech bubbles, points scored and other players' cursors.
 */
final class LabelPainter {
    private static final double SPEECH_NS = 5e9;
    private static final double FADE_NS = 3e8;
    private static final int NAME_WIDTH = 130;
    private static final int SPEECH_WIDTH = 210;
    private static final int SPEECH_LINES = 3;
    private static final int LINE_HEIGHT = 17;

    private LabelPainter() {}

    static void paint(Graphics2D g, Camera camera, Scene scene) {
        for (FallingTree fall : scene.falls()) {
            double progress = fall.progress(scene.nowNs);
            double x = camera.pointX(fall.position().x());
            double y = camera.pointY(fall.position().y() - 0.5 - Math.sqrt(progress));
            double opacity = 3 * (1 - progress);
            TextPainter.centred(
                    g,
                    WindowTheme.TITLE,
                    Drawing.alpha(WindowTheme.BACKGROUND, 0.5 * Drawing.clamp(opacity)),
                    "+1",
                    x + 1,
                    y + 2);
            TextPainter.centred(
                    g, WindowTheme.TITLE, Drawing.alpha(WindowTheme.playerColour(fall.player()), opacity), "+1", x, y);
        }
        for (Avatar avatar : scene.present()) {
            if (camera.sees(avatar.body.x(), avatar.body.y())) {
                double x = Math.rint(camera.pointX(avatar.body.x()));
                double y = Math.rint(camera.pointY(avatar.body.y() - 1.05)) - 18;
                name(g, avatar, x, y);
                speech(g, avatar.lastLine, x, y - 10, scene.nowNs);
            }
            if (avatar.hasCursor && avatar.player != scene.self && camera.sees(avatar.cursorX, avatar.cursorY)) {
                cursor(g, avatar, camera.pointX(avatar.cursorX), camera.pointY(avatar.cursorY));
            }
        }
    }

    private static void name(Graphics2D g, Avatar avatar, double x, double top) {
        String name = TextPainter.fit(g, WindowTheme.SMALL_BOLD, avatar.label(), NAME_WIDTH);
        int width = TextPainter.width(g, WindowTheme.SMALL_BOLD, name) + 14;
        Drawing.box(g, Drawing.alpha(WindowTheme.BACKGROUND, 0.7), x - width / 2.0, top, width, 18, 9);
        TextPainter.centred(g, WindowTheme.SMALL_BOLD, WindowTheme.playerColour(avatar.player), name, x, top + 13);
    }

    private static void speech(Graphics2D g, ChatLog.@Nullable Line said, double x, double bottom, long nowNs) {
        if (said == null || nowNs - said.sinceNs() >= SPEECH_NS) {
            return;
        }
        double opacity = (SPEECH_NS - (nowNs - said.sinceNs())) / FADE_NS;
        List<String> lines = TextPainter.wrap(g, WindowTheme.PLAIN, said.text(), SPEECH_WIDTH, 0);
        int count = Math.min(lines.size(), SPEECH_LINES);
        int width = 22
                + lines.stream()
                        .mapToInt(line -> TextPainter.width(g, WindowTheme.PLAIN, line))
                        .max()
                        .orElse(0);
        int height = count * LINE_HEIGHT + 12;
        Color paper = Drawing.alpha(WindowTheme.TEXT, opacity);
        Drawing.box(g, paper, x - width / 2.0, bottom - height, width, height, 11);
        Drawing.fill(g, paper, Drawing.polygon(x - 6, bottom, x + 6, bottom, x, bottom + 7));
        for (int i = 0; i < count; i++) {
            String line = i == count - 1 && lines.size() > count ? lines.get(i) + "…" : lines.get(i);
            TextPainter.centred(
                    g,
                    WindowTheme.PLAIN,
                    Drawing.alpha(WindowTheme.BACKGROUND, opacity),
                    line,
                    x,
                    bottom - height + 19 + i * LINE_HEIGHT);
        }
    }

    private static void cursor(Graphics2D g, Avatar avatar, double x, double y) {
        Shape arrow = Drawing.polygon(x, y, x + 13, y + 10, x + 6, y + 11, x + 2, y + 17);
        Drawing.outline(g, Drawing.alpha(WindowTheme.BACKGROUND, 0.75), 3.5, arrow);
        Drawing.fillRounded(g, WindowTheme.playerColour(avatar.player), 1, arrow);
        String name = TextPainter.fit(g, WindowTheme.SMALL, avatar.label(), NAME_WIDTH / 2);
        Drawing.box(
                g,
                WindowTheme.playerColour(avatar.player),
                x + 11,
                y + 16,
                TextPainter.width(g, WindowTheme.SMALL, name) + 10,
                16,
                5);
        TextPainter.left(g, WindowTheme.SMALL, WindowTheme.BACKGROUND, name, x + 16, y + 28);
    }
}
