package dev.tactus.arena.window;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.RoundRectangle2D;

/** Helpers that mix colours and draw simple shapes. */
final class Drawing {
    private Drawing() {}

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
        box(g, WindowTheme.PANEL, x, y, width, height, 10);
    }
}
