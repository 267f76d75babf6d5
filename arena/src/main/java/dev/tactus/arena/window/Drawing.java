package dev.tactus.arena.window;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.RoundRectangle2D;

/** The window's colours and fonts, and the shapes that everything is made of. */
final class Drawing {
    /** Between a panel and its neighbour or the window's edge. */
    static final int MARGIN = 14;

    static final Color BACKGROUND = new Color(0x14221F);
    static final Color PANEL = alpha(BACKGROUND, 0.84);
    static final Color TEXT = new Color(0xF6F3E7);
    static final Color MUTED = new Color(0xA9BDB2);
    static final Color GOOD = new Color(0x7BE08F);
    static final Color WARNING = new Color(0xFFCB5C);
    static final Color BAD = new Color(0xFF8273);
    static final Color SHADOW = new Color(0x38123A2A, true);

    // Only a logical font falls back on the system's others for the scripts that it lacks.
    static final Font PLAIN = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
    static final Font BOLD = PLAIN.deriveFont(Font.BOLD);
    static final Font SMALL = PLAIN.deriveFont(11f);
    static final Font SMALL_BOLD = BOLD.deriveFont(11f);
    static final Font TITLE = BOLD.deriveFont(22f);

    private static final int[] PLAYERS = {
        0xFF7A66, 0x5FB4FF, 0xFFCE4F, 0xC495FF, 0xFF8FC6, 0x4FE0D2, 0xFFA24D, 0xE9EEF5, 0x93A2FF, 0xD5E85C
    };

    private Drawing() {}

    static Color of(int player) {
        return new Color(PLAYERS[Math.floorMod(player, PLAYERS.length)]);
    }

    static double clamp(double share) {
        return Math.max(0, Math.min(1, share));
    }

    static Color alpha(Color colour, double opacity) {
        int alpha = (int) Math.round(colour.getAlpha() * clamp(opacity));
        return new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), alpha);
    }

    static Color mix(Color from, Color to, double share) {
        double t = clamp(share);
        return new Color(
                (int) (from.getRed() + (to.getRed() - from.getRed()) * t),
                (int) (from.getGreen() + (to.getGreen() - from.getGreen()) * t),
                (int) (from.getBlue() + (to.getBlue() - from.getBlue()) * t));
    }

    /** A number from 0 to 1 that is always the same for a tile and a purpose. */
    static double tileHash(int column, int row, int purpose) {
        int bits = column * 0x27D4EB2F + row * 0x165667B1 + purpose * 0x9E3779B9;
        bits = (bits ^ (bits >>> 15)) * 0x85EBCA6B;
        bits = (bits ^ (bits >>> 13)) * 0xC2B2AE35;
        return ((bits ^ (bits >>> 16)) >>> 8) / (double) (1 << 24);
    }

    /** Grain with gentle slopes between whole numbers. */
    static double noise(double x, double y) {
        int column = (int) Math.floor(x);
        int row = (int) Math.floor(y);
        double across = ease(x - column);
        double down = ease(y - row);
        double north = (1 - across) * tileHash(column, row, 0) + across * tileHash(column + 1, row, 0);
        double south = (1 - across) * tileHash(column, row + 1, 0) + across * tileHash(column + 1, row + 1, 0);
        return (1 - down) * north + down * south;
    }

    private static double ease(double share) {
        return share * share * (3 - 2 * share);
    }

    static Graphics2D smooth(Graphics2D g) {
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        g.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        g.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        g.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        return g;
    }

    static void fill(Graphics2D g, Color colour, Shape shape) {
        g.setColor(colour);
        g.fill(shape);
    }

    static void outline(Graphics2D g, Color colour, double width, Shape shape) {
        g.setColor(colour);
        g.setStroke(new BasicStroke((float) width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        g.draw(shape);
    }

    static Shape ellipse(double x, double y, double radiusX, double radiusY) {
        return new Ellipse2D.Double(x - radiusX, y - radiusY, 2 * radiusX, 2 * radiusY);
    }

    static void oval(Graphics2D g, Color colour, double x, double y, double radiusX, double radiusY) {
        fill(g, colour, ellipse(x, y, radiusX, radiusY));
    }

    static void dot(Graphics2D g, Color colour, double x, double y, double radius) {
        oval(g, colour, x, y, radius, radius);
    }

    static void box(Graphics2D g, Color colour, double x, double y, double width, double height, double radius) {
        fill(g, colour, new RoundRectangle2D.Double(x, y, width, height, 2 * radius, 2 * radius));
    }

    static void line(Graphics2D g, Color colour, double width, double x1, double y1, double x2, double y2) {
        outline(g, colour, width, new Line2D.Double(x1, y1, x2, y2));
    }

    /** A closed shape through corners that are given as x, y, x, y and so on. */
    static Shape polygon(double... corners) {
        Path2D path = new Path2D.Double();
        path.moveTo(corners[0], corners[1]);
        for (int i = 2; i < corners.length; i += 2) {
            path.lineTo(corners[i], corners[i + 1]);
        }
        path.closePath();
        return path;
    }

    /** Fills a shape, and grows it a little so that its corners are round. */
    static void fillRounded(Graphics2D g, Color colour, double rounding, Shape shape) {
        fill(g, colour, shape);
        outline(g, colour, rounding, shape);
    }

    static void panel(Graphics2D g, double x, double y, double width, double height) {
        box(g, PANEL, x, y, width, height, 10);
    }
}
