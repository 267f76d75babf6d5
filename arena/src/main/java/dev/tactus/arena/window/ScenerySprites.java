package dev.tactus.arena.window;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Images of trees, rocks and stumps, drawn once for one tile size. */
final class ScenerySprites {
    private static final Color BARK = new Color(0x7C5236);
    private static final Color DARK_BARK = new Color(0x5E3C29);
    static final Color WOOD = new Color(0xEDCB92);

    /** The dark, middle and light colour of each kind of tree crown. */
    private static final int[][] CROWNS = {
        {0x2C7048, 0x3E9152, 0x62B15E}, {0x3A7B3E, 0x55A047, 0x83C35B}, {0xB85F2E, 0xE08A38, 0xF5B652}
    };

    private static final int ROCKS = 8;

    final int tilePixels;
    final Sprite stump;
    final Sprite shadow;
    private final Sprite pine;
    private final List<Sprite> broadleaves = new ArrayList<>();
    private final List<Sprite> rocks = new ArrayList<>();

    /** An image, and its pixel that is placed on the centre of a tile. */
    record Sprite(BufferedImage image, int x, int y) {
        void paint(Graphics2D g, double atX, double atY) {
            g.drawImage(image, (int) Math.round(atX) - x, (int) Math.round(atY) - y, null);
        }
    }

    ScenerySprites(int tilePixels) {
        this.tilePixels = tilePixels;
        stump = sprite(0.5, 0.3, ScenerySprites::stump);
        shadow = sprite(0.9, 0.2, g -> Drawing.oval(g, WindowTheme.SHADOW, 0.14, 0.27, 0.68, 0.3));
        pine = sprite(0.8, 1.7, ScenerySprites::pine);
        for (int[] crown : CROWNS) {
            broadleaves.add(sprite(0.9, 1.5, g -> broadleaf(g, crown)));
        }
        for (int i = 0; i < ROCKS; i++) {
            int shape = i;
            rocks.add(sprite(0.8, 0.8, g -> rock(g, shape)));
        }
    }

    Sprite tree(int column, int row) {
        // Trees of one kind cluster in areas of 9 x 9 tiles, with a few of other kinds among them.
        double kind = 0.55 * TileNoise.tileHash(column / 9, row / 9, 5) + 0.45 * TileNoise.tileHash(column, row, 6);
        return kind < 0.4 ? pine : broadleaves.get(kind < 0.56 ? 0 : kind < 0.72 ? 1 : 2);
    }

    Sprite rock(int column, int row) {
        return rocks.get((int) (TileNoise.tileHash(column, row, 7) * ROCKS));
    }

    private Sprite sprite(double halfWidth, double above, Consumer<Graphics2D> painter) {
        int x = (int) Math.ceil(halfWidth * tilePixels);
        int y = (int) Math.ceil(above * tilePixels);
        BufferedImage image =
                new BufferedImage(2 * x, y + (int) Math.ceil(0.65 * tilePixels), BufferedImage.TYPE_INT_ARGB_PRE);
        Graphics2D g = Drawing.smooth(image.createGraphics());
        g.translate(x, y);
        g.scale(tilePixels, tilePixels);
        painter.accept(g);
        g.dispose();
        return new Sprite(image, x, y);
    }

    private static void trunk(Graphics2D g, double top) {
        Drawing.fillRounded(
                g, BARK, 0.06, Drawing.polygon(-0.1, top, 0.1, top, 0.11, 0.16, 0.18, 0.28, -0.18, 0.28, -0.11, 0.16));
        Drawing.fillRounded(
                g, DARK_BARK, 0.06, Drawing.polygon(0.06, top, 0.1, top, 0.11, 0.16, 0.18, 0.28, 0.09, 0.28));
    }

    private static void stump(Graphics2D g) {
        Drawing.oval(g, WindowTheme.SHADOW, 0.05, 0.28, 0.32, 0.13);
        trunk(g, 0.08);
        Drawing.oval(g, WOOD, 0, 0.06, 0.145, 0.085);
        Drawing.outline(g, Drawing.mix(WOOD, BARK, 0.4), 0.02, Drawing.ellipse(0, 0.06, 0.07, 0.04));
    }

    private static void broadleaf(Graphics2D g, int[] crown) {
        trunk(g, -0.4);
        double[][] clumps = {
            {-0.38, -0.48, 0.37}, {0.38, -0.48, 0.37}, {0, -0.4, 0.38}, {-0.22, -0.92, 0.39}, {0.24, -0.88, 0.38}
        };
        for (double[] clump : clumps) {
            Drawing.dot(g, new Color(crown[0]), clump[0], clump[1], clump[2]);
        }
        for (double[] clump : clumps) {
            Drawing.dot(g, new Color(crown[1]), clump[0] * 0.92 - 0.04, clump[1] * 0.9 - 0.15, clump[2] * 0.84);
        }
        Color light = new Color(crown[2]);
        Drawing.dot(g, light, -0.26, -1.0, 0.2);
        Drawing.dot(g, light, -0.04, -1.05, 0.13);
        Drawing.dot(g, light, -0.46, -0.66, 0.12);
        Drawing.dot(g, light, 0.24, -0.78, 0.06);
    }

    private static void pine(Graphics2D g) {
        trunk(g, -0.2);
        for (int tier = 0; tier < 3; tier++) {
            double half = 0.6 - 0.14 * tier;
            double foot = -0.12 - 0.42 * tier;
            double tip = foot - 0.74 + 0.07 * tier;
            Drawing.fillRounded(
                    g, new Color(0x1F5E4A), 0.12, Drawing.polygon(0, tip, half, foot, 0, foot + 0.08, -half, foot));
            Color lit = Drawing.mix(new Color(0x2D7D59), new Color(0x4BA068), tier / 2.0);
            Drawing.fillRounded(
                    g, lit, 0.11, Drawing.polygon(0, tip, half * 0.3, foot - 0.04, -half + 0.02, foot - 0.03));
        }
    }

    private static void rock(Graphics2D g, int shape) {
        double peak = 0.3 * TileNoise.tileHash(shape, 0, 8) - 0.15;
        double top = -0.36 - 0.24 * TileNoise.tileHash(shape, 0, 9);
        double left = -0.05 - 0.2 * TileNoise.tileHash(shape, 0, 10);
        double right = 0.02 - 0.22 * TileNoise.tileHash(shape, 0, 11);
        Drawing.oval(g, WindowTheme.SHADOW, 0.08, 0.32, 0.62, 0.26);
        Drawing.fillRounded(
                g,
                new Color(0x6E7B88),
                0.12,
                Drawing.polygon(
                        -0.48,
                        0.3,
                        -0.44,
                        left,
                        peak - 0.2,
                        top,
                        peak + 0.2,
                        top + 0.04,
                        0.45,
                        right,
                        0.49,
                        0.3,
                        0.06,
                        0.42));
        Drawing.fillRounded(
                g,
                new Color(0x94A0AA),
                0.1,
                Drawing.polygon(
                        -0.48, 0.27, -0.44, left, peak - 0.2, top, peak + 0.18, top + 0.04, 0.17, 0.02, 0.02, 0.36));
        Drawing.fillRounded(
                g,
                new Color(0xBCC5CB),
                0.1,
                Drawing.polygon(
                        -0.42, left, peak - 0.2, top, peak + 0.19, top + 0.04, 0.36, right - 0.08, 0.08, -0.04));
        if (shape == 0) {
            Drawing.oval(g, new Color(0x7FB35F), peak - 0.08, top + 0.1, 0.17, 0.08);
        }
    }
}
