package dev.tactus.arena.window;

import dev.tactus.arena.Arena;
import java.awt.AlphaComposite;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Paints the world from north to south, so that what is nearer covers what is further. */
final class Landscape {
    private static final double SPROUT_NS = 500_000_000;
    private static final int CHIPS = 7;

    private final Camera camera;
    private final Scene scene;
    private final Ground ground = new Ground();
    private final List<Upright> uprights = new ArrayList<>();

    /** When each tile was last drawn as a stump. A tree that follows grows in, whether by time or by a rollback. */
    private final Map<Spot, Long> stumpSeenNs = new HashMap<>();

    private Scenery scenery = new Scenery(1);

    private record Upright(double y, Runnable painter) {}

    Landscape(Camera camera, Scene scene) {
        this.camera = camera;
        this.scene = scene;
    }

    void paint(Graphics2D window, Arena state) {
        Graphics2D g = (Graphics2D) window.create();
        g.scale(1 / camera.pixelsPerPoint(), 1 / camera.pixelsPerPoint());
        if (scenery.tilePixels != camera.tilePixels()) {
            scenery = new Scenery(camera.tilePixels());
        }
        ground.paint(g, camera, scene, state);
        stumpSeenNs.values().removeIf(seenNs -> scene.nowNs - seenNs > SPROUT_NS);
        Spot first = Spot.under(camera.tilesX(0) - 1, camera.tilesY(0) - 1);
        Spot last = Spot.under(camera.tilesX(camera.width()) + 1, camera.tilesY(camera.height()) + 2);
        for (int row = first.row(); row <= last.row(); row++) {
            for (int column = first.column(); column <= last.column(); column++) {
                tile(g, state, new Spot(column, row));
            }
        }
        marks(g);
        for (Body sheep : scene.creatures) {
            stand(g, sheep.x(), sheep.y(), there -> Figures.sheep(there, sheep));
        }
        for (Avatar avatar : scene.present()) {
            stand(g, avatar.body.x(), avatar.body.y(), there -> Figures.woodcutter(there, avatar, scene.nowNs));
        }
        for (Fall fall : scene.falls()) {
            stand(g, fall.spot().x(), fall.spot().y(), there -> fall(there, fall));
        }
        uprights.sort(Comparator.comparingDouble(Upright::y));
        uprights.forEach(upright -> upright.painter().run());
        uprights.clear();
        g.dispose();
    }

    private void tile(Graphics2D g, Arena state, Spot spot) {
        double x = camera.pixelX(spot.x());
        double y = camera.pixelY(spot.y());
        if (Shore.isWater(state, spot.column(), spot.row())) {
            ripple(g, spot);
        }
        if (Math.min(spot.column(), spot.row()) < 0 || Math.max(spot.column(), spot.row()) >= Arena.SIZE_TILES) {
            return;
        }
        switch (state.tile(spot.column(), spot.row())) {
            case ROCK -> {
                Scenery.Sprite rock = scenery.rock(spot.column(), spot.row());
                double askew = (Ink.grain(spot.column(), spot.row(), 17) - 0.5) * 0.22 * scenery.tilePixels;
                uprights.add(new Upright(spot.y(), () -> rock.paint(g, x + askew, y)));
            }
            case STUMP -> {
                stumpSeenNs.put(spot, scene.nowNs);
                scenery.stump.paint(g, x, y);
            }
            case TREE -> {
                scenery.shadow.paint(g, x, y);
                tree(g, spot, x, y);
            }
            default -> {}
        }
    }

    private void tree(Graphics2D g, Spot spot, double x, double y) {
        Long seenNs = stumpSeenNs.get(spot);
        double opacity = opacity(spot);
        if (seenNs == null && opacity == 1) {
            Scenery.Sprite tree = scenery.tree(spot.column(), spot.row());
            uprights.add(new Upright(spot.y(), () -> tree.paint(g, x, y)));
        } else {
            double missing = seenNs == null ? 0 : 1 - (scene.nowNs - seenNs) / SPROUT_NS;
            stand(g, spot.x(), spot.y(), there -> bentTree(there, spot, 0, 1 - 0.8 * missing * missing, opacity));
        }
    }

    /** A crown lets the followed player show through. */
    private double opacity(Spot tree) {
        if (scene.focus < 0) {
            return 1;
        }
        Body body = scene.avatar(scene.focus).body;
        double distance = Math.hypot(body.x() - tree.x(), body.y() - (tree.y() - 0.9));
        return body.y() > tree.y() ? 1 : Math.min(1, 0.45 + Math.max(0, distance - 0.5));
    }

    private void bentTree(Graphics2D g, Spot spot, double angle, double size, double opacity) {
        g.setComposite(AlphaComposite.SrcOver.derive((float) Ink.clamp(opacity)));
        g.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        g.translate(0, 0.2);
        g.rotate(angle);
        g.scale(size / scenery.tilePixels, size / scenery.tilePixels);
        scenery.tree(spot.column(), spot.row()).paint(g, 0, -0.2 * scenery.tilePixels);
    }

    private void fall(Graphics2D g, Fall fall) {
        double progress = fall.progress(scene.nowNs);
        for (int chip = 0; chip < CHIPS; chip++) {
            double across = 2.6 * Ink.grain(chip, fall.spot().column(), 12) - 1.3;
            double up = 1.5 + 2 * Ink.grain(chip, fall.spot().row(), 13);
            Color wood = Ink.alpha(Scenery.WOOD, 2.5 - 4 * progress);
            Ink.box(g, wood, across * progress, (5 * progress - up) * progress, 0.13, 0.08, 0.02);
        }
        double tilt = Math.pow(Ink.clamp(progress / 0.55), 2) * 1.45;
        bentTree(g, fall.spot(), fall.leftwards() ? -tilt : tilt, 1, (1 - progress) / 0.4);
    }

    private void ripple(Graphics2D g, Spot spot) {
        double phase = (scene.nowNs / 3.5e9 + Ink.grain(spot.column(), spot.row(), 14)) % 1;
        if (phase < 0.5) {
            double x = 0.25 * Ink.grain(spot.column(), spot.row(), 15) + 0.3 * phase - 0.3;
            double y = 0.4 * Ink.grain(spot.column(), spot.row(), 16) - 0.2;
            Color glint = Ink.alpha(Color.WHITE, 0.5 * Math.sin(2 * Math.PI * phase));
            at(g, spot.x(), spot.y(), there -> Ink.box(there, glint, x, y, 0.28, 0.05, 0.025));
        }
    }

    /** Rings on the ground: around the tree in reach, and where the server has the player. */
    private void marks(Graphics2D g) {
        Spot target = scene.target;
        if (target != null) {
            double radius = 0.5 + 0.03 * Math.sin(scene.nowNs / 1.6e8);
            at(g, target.x(), target.y(), there -> {
                Ink.outline(there, new Color(0xFFF0A8), 0.07, Ink.ellipse(0, 0.26, radius, radius * 0.5));
            });
        }
        if (scene.confirmed.isPlaced()) {
            at(g, scene.confirmed.x(), scene.confirmed.y(), there -> {
                float[] dashes = {0.1f, 0.115f};
                there.setStroke(new BasicStroke(0.05f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND, 1, dashes, 0));
                there.setColor(Ink.alpha(Color.WHITE, 0.9));
                there.draw(Ink.ellipse(0, 0.3, 0.45, 0.22));
            });
        }
    }

    private void stand(Graphics2D g, double x, double y, Consumer<Graphics2D> painter) {
        if (camera.sees(x, y)) {
            uprights.add(new Upright(y, () -> at(g, x, y, painter)));
        }
    }

    /** Lets a painter work in tiles around a place. */
    private void at(Graphics2D g, double x, double y, Consumer<Graphics2D> painter) {
        Graphics2D there = (Graphics2D) g.create();
        there.translate(Math.rint(camera.pixelX(x)), Math.rint(camera.pixelY(y)));
        there.scale(scenery.tilePixels, scenery.tilePixels);
        painter.accept(there);
        there.dispose();
    }
}
