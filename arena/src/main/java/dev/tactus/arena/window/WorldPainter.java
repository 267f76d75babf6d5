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
final class WorldPainter {
    private static final double SPROUT_NS = 500_000_000;
    private static final int CHIPS = 7;

    private final Camera camera;
    private final Scene scene;
    private final GroundPainter ground = new GroundPainter();
    private final List<DepthSorted> depthSorted = new ArrayList<>();

    /**
     * When each tile was last drawn as a stump. A tree that replaces one, by regrowth or by a rollback, is animated
     * growing.
     */
    private final Map<TilePosition, Long> stumpSeenNs = new HashMap<>();

    private ScenerySprites scenery = new ScenerySprites(1);

    private record DepthSorted(double y, Runnable painter) {}

    WorldPainter(Camera camera, Scene scene) {
        this.camera = camera;
        this.scene = scene;
    }

    void paint(Graphics2D window, Arena state) {
        Graphics2D g = (Graphics2D) window.create();
        g.scale(1 / camera.pixelsPerPoint(), 1 / camera.pixelsPerPoint());
        if (scenery.tilePixels != camera.tilePixels()) {
            scenery = new ScenerySprites(camera.tilePixels());
        }
        ground.paint(g, camera, scene, state);
        stumpSeenNs.values().removeIf(seenNs -> scene.nowNs - seenNs > SPROUT_NS);
        TilePosition first = TilePosition.under(camera.tilesX(0) - 1, camera.tilesY(0) - 1);
        TilePosition last = TilePosition.under(camera.tilesX(camera.width()) + 1, camera.tilesY(camera.height()) + 2);
        for (int row = first.row(); row <= last.row(); row++) {
            for (int column = first.column(); column <= last.column(); column++) {
                tile(g, state, new TilePosition(column, row));
            }
        }
        paintMarkers(g);
        for (SmoothedPosition sheep : scene.creatures) {
            addDepthSorted(g, sheep.x(), sheep.y(), there -> CharacterPainter.sheep(there, sheep));
        }
        for (Avatar avatar : scene.present()) {
            addDepthSorted(
                    g,
                    avatar.body.x(),
                    avatar.body.y(),
                    there -> CharacterPainter.woodcutter(there, avatar, scene.nowNs));
        }
        for (FallingTree fall : scene.falls()) {
            addDepthSorted(g, fall.position().x(), fall.position().y(), there -> fall(there, fall));
        }
        depthSorted.sort(Comparator.comparingDouble(DepthSorted::y));
        depthSorted.forEach(upright -> upright.painter().run());
        depthSorted.clear();
        g.dispose();
    }

    private void tile(Graphics2D g, Arena state, TilePosition position) {
        double x = camera.pixelX(position.x());
        double y = camera.pixelY(position.y());
        if (WaterPainter.isWater(state, position.column(), position.row())) {
            ripple(g, position);
        }
        if (Math.min(position.column(), position.row()) < 0
                || Math.max(position.column(), position.row()) >= Arena.SIZE_TILES) {
            return;
        }
        switch (state.tile(position.column(), position.row())) {
            case ROCK -> {
                ScenerySprites.Sprite rock = scenery.rock(position.column(), position.row());
                double askew =
                        (TileNoise.tileHash(position.column(), position.row(), 17) - 0.5) * 0.22 * scenery.tilePixels;
                depthSorted.add(new DepthSorted(position.y(), () -> rock.paint(g, x + askew, y)));
            }
            case STUMP -> {
                stumpSeenNs.put(position, scene.nowNs);
                scenery.stump.paint(g, x, y);
            }
            case TREE -> {
                scenery.shadow.paint(g, x, y);
                tree(g, position, x, y);
            }
            default -> {}
        }
    }

    private void tree(Graphics2D g, TilePosition position, double x, double y) {
        Long seenNs = stumpSeenNs.get(position);
        double opacity = opacity(position);
        if (seenNs == null && opacity == 1) {
            ScenerySprites.Sprite tree = scenery.tree(position.column(), position.row());
            depthSorted.add(new DepthSorted(position.y(), () -> tree.paint(g, x, y)));
        } else {
            double missing = seenNs == null ? 0 : 1 - (scene.nowNs - seenNs) / SPROUT_NS;
            addDepthSorted(
                    g,
                    position.x(),
                    position.y(),
                    there -> bentTree(there, position, 0, 1 - 0.8 * missing * missing, opacity));
        }
    }

    /** Makes a tree translucent while the followed player stands behind it. */
    private double opacity(TilePosition tree) {
        if (scene.focus < 0) {
            return 1;
        }
        SmoothedPosition body = scene.avatar(scene.focus).body;
        double distance = Math.hypot(body.x() - tree.x(), body.y() - (tree.y() - 0.9));
        return body.y() > tree.y() ? 1 : Math.min(1, 0.45 + Math.max(0, distance - 0.5));
    }

    private void bentTree(Graphics2D g, TilePosition position, double angle, double size, double opacity) {
        g.setComposite(AlphaComposite.SrcOver.derive((float) Drawing.clamp(opacity)));
        g.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        g.translate(0, 0.2);
        g.rotate(angle);
        g.scale(size / scenery.tilePixels, size / scenery.tilePixels);
        scenery.tree(position.column(), position.row()).paint(g, 0, -0.2 * scenery.tilePixels);
    }

    private void fall(Graphics2D g, FallingTree fall) {
        double progress = fall.progress(scene.nowNs);
        for (int chip = 0; chip < CHIPS; chip++) {
            double across = 2.6 * TileNoise.tileHash(chip, fall.position().column(), 12) - 1.3;
            double up = 1.5 + 2 * TileNoise.tileHash(chip, fall.position().row(), 13);
            Color wood = Drawing.alpha(ScenerySprites.WOOD, 2.5 - 4 * progress);
            Drawing.box(g, wood, across * progress, (5 * progress - up) * progress, 0.13, 0.08, 0.02);
        }
        double tilt = Math.pow(Drawing.clamp(progress / 0.55), 2) * 1.45;
        bentTree(g, fall.position(), fall.leftwards() ? -tilt : tilt, 1, (1 - progress) / 0.4);
    }

    private void ripple(Graphics2D g, TilePosition position) {
        double phase = (scene.nowNs / 3.5e9 + TileNoise.tileHash(position.column(), position.row(), 14)) % 1;
        if (phase < 0.5) {
            double x = 0.25 * TileNoise.tileHash(position.column(), position.row(), 15) + 0.3 * phase - 0.3;
            double y = 0.4 * TileNoise.tileHash(position.column(), position.row(), 16) - 0.2;
            Color glint = Drawing.alpha(Color.WHITE, 0.5 * Math.sin(2 * Math.PI * phase));
            at(g, position.x(), position.y(), there -> Drawing.box(there, glint, x, y, 0.28, 0.05, 0.025));
        }
    }

    /** Paints rings on the ground: around the tree that a chop would fell, and at the player's confirmed position. */
    private void paintMarkers(Graphics2D g) {
        TilePosition target = scene.target;
        if (target != null) {
            double radius = 0.5 + 0.03 * Math.sin(scene.nowNs / 1.6e8);
            at(g, target.x(), target.y(), there -> {
                Drawing.outline(there, new Color(0xFFF0A8), 0.07, Drawing.ellipse(0, 0.26, radius, radius * 0.5));
            });
        }
        if (scene.confirmed.isPlaced()) {
            at(g, scene.confirmed.x(), scene.confirmed.y(), there -> {
                float[] dashes = {0.1f, 0.115f};
                there.setStroke(new BasicStroke(0.05f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND, 1, dashes, 0));
                there.setColor(Drawing.alpha(Color.WHITE, 0.9));
                there.draw(Drawing.ellipse(0, 0.3, 0.45, 0.22));
            });
        }
    }

    private void addDepthSorted(Graphics2D g, double x, double y, Consumer<Graphics2D> painter) {
        if (camera.sees(x, y)) {
            depthSorted.add(new DepthSorted(y, () -> at(g, x, y, painter)));
        }
    }

    /** Calls a painter with the origin at a position and one tile as the unit. */
    private void at(Graphics2D g, double x, double y, Consumer<Graphics2D> painter) {
        Graphics2D there = (Graphics2D) g.create();
        there.translate(Math.rint(camera.pixelX(x)), Math.rint(camera.pixelY(y)));
        there.scale(scenery.tilePixels, scenery.tilePixels);
        painter.accept(there);
        there.dispose();
    }
}
