package dev.tactus.arena.window;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.font.LineBreakMeasurer;
import java.awt.font.TextAttribute;
import java.text.AttributedString;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws and measures text as it is. No text passes through a Swing label, which would read {@code <html>} as markup. */
final class TextPainter {
    private static final String ELLIPSIS = "…";

    private TextPainter() {}

    static int width(Graphics2D g, Font font, String text) {
        return g.getFontMetrics(font).stringWidth(text);
    }

    static void left(Graphics2D g, Font font, Color colour, String text, double x, double baseline) {
        g.setFont(font);
        g.setColor(colour);
        g.drawString(text, Math.round((float) x), Math.round((float) baseline));
    }

    static void right(Graphics2D g, Font font, Color colour, String text, double x, double baseline) {
        left(g, font, colour, text, x - width(g, font, text), baseline);
    }

    static void centred(Graphics2D g, Font font, Color colour, String text, double x, double baseline) {
        left(g, font, colour, text, x - width(g, font, text) / 2.0, baseline);
    }

    /** Shortens a text to a width, and never parts a letter from its accents. */
    static String fit(Graphics2D g, Font font, String text, int maxWidth) {
        if (width(g, font, text) <= maxWidth) {
            return text;
        }
        BreakIterator letters = BreakIterator.getCharacterInstance(Locale.ROOT);
        letters.setText(text);
        int end = 0;
        for (int next = letters.next();
                next != BreakIterator.DONE && width(g, font, text.substring(0, next) + ELLIPSIS) <= maxWidth;
                next = letters.next()) {
            end = next;
        }
        return text.substring(0, end) + ELLIPSIS;
    }

    /** Breaks a text into one line or more, of which the first is shorter by an indent. */
    static List<String> wrap(Graphics2D g, Font font, String text, int maxWidth, int indent) {
        if (text.isEmpty() || width(g, font, text) <= maxWidth - indent) {
            return List.of(text);
        }
        LineBreakMeasurer measurer = new LineBreakMeasurer(
                new AttributedString(text, Map.of(TextAttribute.FONT, font)).getIterator(), g.getFontRenderContext());
        List<String> lines = new ArrayList<>();
        while (measurer.getPosition() < text.length()) {
            int start = measurer.getPosition();
            measurer.nextLayout(maxWidth - (start == 0 ? indent : 0));
            lines.add(text.substring(start, measurer.getPosition()).strip());
        }
        return lines;
    }
}
