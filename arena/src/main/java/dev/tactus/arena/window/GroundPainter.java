package dev.tactus.arena.window;

import dev.tactus.arena.Arena;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.QuadCurve2D;
import java.awt.image.BufferedImage;
import java.util.HashMap;
import java.util.Map;

/** Paints grass and water. They never change in a match, so they are cached as images of a few tiles each. */
final class GroundPainter {
    private static final Color MEADOW = new Color(0x8CC265);
    private static final Color LUSH = new Color(0x63A95A);
    private static final Color DRY = new Color(0xAECF6E);
    private static final Color BLADE = new Color(0x70488F4A, true);
    private static final Color BANK = new Color(0x30497F3F, true);
    private static final Color[] PETALS = {new Color(0xFFFBEA), new Color(0xFFDF6B), new Color(0xF8B3CF)};
    private static final int PATCH_TILES = 4;

    private final Map<TilePosition, BufferedImage> patches = new HashMap<>();
    private int tilePixels;
    private long mapKey;

    /** Paints in the screen's pixels. */
    void paint(Graphics2D g, Camera camera, Scene scene, Arena state) {
        if (tilePixels != camera.tilePixels() || mapKey != scene.mapKey) {
            tilePixels = camera.tilePixels();
            mapKey = scene.mapKey;
            patches.clear();
        }
        TilePosition first = patchAt(camera.tilesX(0), camera.tilesY(0));
        TilePosition last = patchAt(camera.tilesX(camera.width()), camera.tilesY(camera.height()));
        patches.keySet()
                .removeIf(patch -> patch.column() < first.column() - PATCH_TILES
                        || patch.column() > last.column() + PATCH_TILES
                        || patch.row() < first.row() - PATCH_TILES
                        || patch.row() > last.row() + PATCH_TILES);
        for (int row = first.row(); row <= last.row(); row += PATCH_TILES) {
            for (int column = first.column(); column <= last.column(); column += PATCH_TILES) {
                BufferedImage patch =
                        patches.computeIfAbsent(new TilePosition(column, row), corner -> patch(state, corner));
                g.drawImage(patch, (int) camera.pixelX(column), (int) camera.pixelY(row), null);
            }
        }
    }

    private static TilePosition patchAt(double x, double y) {
        TilePosition patch = TilePosition.under(x / PATCH_TILES, y / PATCH_TILES);
        return new TilePosition(patch.column() * PATCH_TILES, patch.row() * PATCH_TILES);
    }

    private interface TilePainter {
        void paint(int column, int row);
    }

    private BufferedImage patch(Arena state, TilePosition corner) {
        int size = PATCH_TILES * tilePixels;
        BufferedImage image = new BufferedImage(size, size, BufferedImage.TYPE_INT_RGB);
        Graphics2D g = Drawing.smooth(image.createGraphics());
        g.scale(tilePixels, tilePixels);
        g.translate(-corner.column(), -corner.row());
        grass(g, corner);
        each(corner, (column, row) -> plants(g, column, row));
        g.dispose();
        WaterPainter.paint(image, tilePixels, state, corner, PATCH_TILES);
        return image;
    }

    /** Visits the patch's tiles and a border of one tile, since a neighbouring tile's plants reach into the patch. */
    private static void each(TilePosition corner, TilePainter painter) {
        for (int row = corner.row() - 1; row <= corner.row() + PATCH_TILES; row++) {
            for (int column = corner.column() - 1; column <= corner.column() + PATCH_TILES; column++) {
                painter.paint(column, row);
            }
        }
    }

    /** Paints one pixel for each tile and scales that image up, which blends the shades. */
    private static void grass(Graphics2D g, TilePosition corner) {
        BufferedImage shades = new BufferedImage(PATCH_TILES + 2, PATCH_TILES + 2, BufferedImage.TYPE_INT_RGB);
        each(corner, (column, row) -> {
            double dryness =
                    0.6 * TileNoise.noise(column / 7.0, row / 7.0) + 0.4 * TileNoise.noise(column / 2.5, row / 2.5);
            Color shade = dryness < 0.5
                    ? Drawing.mix(MEADOW, LUSH, (0.5 - dryness) * 3.2)
                    : Drawing.mix(MEADOW, DRY, (dryness - 0.5) * 3.2);
            shades.setRGB(column - corner.column() + 1, row - corner.row() + 1, shade.getRGB());
        });
        g.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        g.drawImage(shades, corner.column() - 1, corner.row() - 1, null);
    }

    private static void plants(Graphics2D g, int column, int row) {
        double kind = TileNoise.tileHash(column, row, 1);
        double x = column + TileNoise.tileHash(column, row, 2);
        double y = row + TileNoise.tileHash(column, row, 3);
        if (kind < 0.42) {
            for (int blade = -1; blade <= 1; blade++) {
                double foot = x + blade * 0.05;
                double tip = y - (blade == 0 ? 0.2 : 0.14);
                Drawing.outline(g, BLADE, 0.035, new QuadCurve2D.Double(foot, y, foot, y - 0.1, x + blade * 0.13, tip));
            }
        } else if (kind < 0.55) {
            Drawing.oval(g, BANK, x, y, 0.09, 0.05);
            Drawing.oval(g, BANK, x + 0.17, y + 0.08, 0.05, 0.03);
        } else if (kind > 1.15 - 0.5 * TileNoise.noise(column / 4.0 + 50, row / 4.0)) {
            Color petal = PETALS[(int) (TileNoise.noise(column / 9.0, row / 9.0 + 50) * PETALS.length)];
            flower(g, petal, x, y);
            flower(g, petal, x + 0.26, y + 0.3 * TileNoise.tileHash(column, row, 4) - 0.1);
        }
    }

    private static void flower(Graphics2D g, Color petal, double x, double y) {
        Drawing.line(g, BLADE, 0.03, x, y, x, y + 0.15);
        for (int i = 0; i < 5; i++) {
            Drawing.dot(
                    g, petal, x + 0.05 * Math.sin(i * 0.4 * Math.PI), y - 0.05 * Math.cos(i * 0.4 * Math.PI), 0.036);
        }
        Drawing.dot(g, new Color(0xF0A43A), x, y, 0.028);
    }
}
