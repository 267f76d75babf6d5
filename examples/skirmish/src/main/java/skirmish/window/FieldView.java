package skirmish.window;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Area;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import skirmish.rules.Army;
import skirmish.rules.Battle;
import skirmish.rules.Kind;
import skirmish.rules.Unit;

/** Draws the battle, and only reads it. */
final class FieldView {
    private static final Color GRASS = new Color(0x22352a);
    private static final Color LIGHT_GRASS = new Color(0x253a2e);
    private static final int TILE = 60;
    private static final long FLASH_NS = 150_000_000;

    private FieldView() {}

    static void draw(Graphics2D g, Battle battle, List<Controls> players) {
        for (int x = 0; x < Battle.WIDTH; x += TILE) {
            for (int y = 0; y < Battle.HEIGHT; y += TILE) {
                g.setColor((x + y) / TILE % 2 == 0 ? GRASS : LIGHT_GRASS);
                g.fillRect(x, y, TILE, TILE);
            }
        }
        g.setStroke(new BasicStroke(1.5f));
        battle.units.forEach(unit -> drawUnit(g, unit));
        battle.units.forEach(unit -> drawHealth(g, unit));
        for (Army army : battle.armies) {
            String purse = "%d gold, army %d/%d".formatted(army.gold, battle.soldiers(army), Battle.MAX_SOLDIERS);
            Pen.centred(g, army.name + (army.isBot ? " (bot)" : ""), army.base.x, army.base.y + 41, 14, Pen.TEXT);
            Pen.centred(g, army.isDefeated() ? "defeated" : purse, army.base.x, army.base.y + 56, 11, Pen.FAINT);
        }
        players.stream().filter(player -> player.army() != null).forEach(player -> drawOrders(g, player));
    }

    private static void drawUnit(Graphics2D g, Unit unit) {
        g.setColor(Pen.colour(unit.army.team));
        g.fill(shape(unit.kind, unit.x, unit.y, unit.kind.radius));
        if (unit.target != null && unit.reloadNs > Unit.RELOAD_NS - FLASH_NS) {
            g.draw(new Line2D.Double(unit.x, unit.y, unit.target.x, unit.target.y));
        }
    }

    private static void drawHealth(Graphics2D g, Unit unit) {
        int radius = unit.kind.radius;
        if (unit.health < unit.kind.health) {
            double width = 2.0 * radius * unit.health / unit.kind.health;
            g.setColor(Pen.BACKGROUND);
            g.fill(new Rectangle2D.Double(unit.x - radius, unit.y - radius - 6, 2 * radius, 3));
            g.setColor(Pen.GOOD);
            g.fill(new Rectangle2D.Double(unit.x - radius, unit.y - radius - 6, width, 3));
        }
    }

    private static Shape shape(Kind kind, double x, double y, double radius) {
        return switch (kind) {
            case BASE -> castle(x - radius, y - radius, 2 * radius);
            case KNIGHT -> Pen.circle(x, y, radius - 1);
            case ARCHER -> triangle(x, y - radius, x + radius, y + radius, x - radius, y + radius);
        };
    }

    /** The cursor, and a flag at the rally point or a ring around the enemy under attack. */
    private static void drawOrders(Graphics2D g, Controls player) {
        Army army = player.army();
        g.setColor(Pen.colour(army.team));
        if (army.focus != null) {
            g.draw(Pen.circle(army.focus.x, army.focus.y, army.focus.kind.radius * 1.5 + 3));
        } else {
            double x = army.rallyX;
            double y = army.rallyY;
            g.setColor(Pen.TEXT);
            g.draw(new Line2D.Double(x, y, x, y - 22));
            g.fill(triangle(x, y - 22, x + 13, y - 17, x, y - 12));
        }
        Pen.centred(g, player.name, player.x, player.y + 27, 12, Pen.colour(army.team));
        g.draw(Pen.circle(player.x, player.y, 8));
        g.drawLine(player.x - 13, player.y, player.x + 13, player.y);
        g.drawLine(player.x, player.y - 13, player.x, player.y + 13);
    }

    private static Shape castle(double left, double top, double size) {
        Area walls = new Area(new Rectangle2D.Double(left, top, size, size));
        double fifth = size / 5;
        walls.subtract(new Area(new Rectangle2D.Double(left + fifth, top, fifth, fifth)));
        walls.subtract(new Area(new Rectangle2D.Double(left + 3 * fifth, top, fifth, fifth)));
        walls.subtract(new Area(Pen.circle(left + size / 2, top + size, fifth)));
        return walls;
    }

    private static Shape triangle(double x1, double y1, double x2, double y2, double x3, double y3) {
        Path2D path = new Path2D.Double();
        path.moveTo(x1, y1);
        path.lineTo(x2, y2);
        path.lineTo(x3, y3);
        path.closePath();
        return path;
    }
}
