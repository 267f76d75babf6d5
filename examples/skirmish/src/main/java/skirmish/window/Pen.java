package skirmish.window;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.geom.Ellipse2D;
import skirmish.rules.Team;

/** The colours, text and shapes that the views share. */
final class Pen {
    static final Color BACKGROUND = new Color(0x14181d);
    static final Color PANEL = new Color(0x232a33);
    static final Color TEXT = new Color(0xe8ecf1);
    static final Color FAINT = new Color(0x9aa7b4);
    static final Color GOOD = new Color(0x7ddc8a);

    private Pen() {}

    static Color colour(Team team) {
        return team == Team.RED ? new Color(0xff7066) : new Color(0x5fb0ff);
    }

    static String name(Team team) {
        return team == Team.RED ? "Red" : "Blue";
    }

    static void text(Graphics2D g, String text, double x, double y, int size, Color colour) {
        g.setFont(font(size));
        g.setColor(colour);
        g.drawString(text, (float) x, (float) y);
    }

    static void centred(Graphics2D g, String text, double x, double y, int size, Color colour) {
        text(g, text, x - g.getFontMetrics(font(size)).stringWidth(text) / 2.0, y, size, colour);
    }

    static Font font(int size) {
        return new Font(Font.SANS_SERIF, size >= 18 ? Font.BOLD : Font.PLAIN, size);
    }

    static Ellipse2D circle(double x, double y, double radius) {
        return new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius);
    }
}
