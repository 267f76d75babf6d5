package dev.tactus.arena.window;

import dev.tactus.arena.Arena;
import dev.tactus.arena.Tile;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;

/**
 * Paints ponds, and the sea around the map. The square tiles of water are blurred into a depth and roughened with noise,
 * and each pixel takes the colour of its depth.
 */
final class WaterPainter {
    static final Color WATER = new Color(0x45A3D0);

    private static final int[] DEPTHS = depths();

    private WaterPainter() {}

    static boolean isWater(Arena state, int column, int row) {
        return column < -1
                || row < -1
                || column > Arena.SIZE_TILES
                || row > Arena.SIZE_TILES
                || state.tile(column, row) == Tile.WATER;
    }

    /** A lookup table from depth to ARGB colour, from dry land to deep water. */
    private static int[] depths() {
        int[] colours = new int[512];
        for (int i = 0; i < colours.length; i++) {
            double depth = (double) i / colours.length;
            Color colour = Drawing.mix(new Color(0xB9C97C), new Color(0xEDDFAB), (depth - 0.2) / 0.02);
            colour = Drawing.mix(colour, new Color(0xD8C894), (depth - 0.3) / 0.08);
            colour = Drawing.mix(colour, new Color(0xE4F7F1), (depth - 0.37) / 0.02);
            colour = Drawing.mix(colour, new Color(0x83D3DE), (depth - 0.41) / 0.025);
            colour = Drawing.mix(colour, new Color(0x5FBAD9), (depth - 0.6) / 0.02);
            colour = Drawing.mix(colour, WATER, (depth - 0.66) / 0.34);
            colours[i] = Drawing.alpha(colour, (depth - 0.04) / 0.17).getRGB();
        }
        return colours;
    }

    /** Paints the water onto an image of a square of tiles, whose north-west tile is {@code corner}. */
    static void paint(BufferedImage image, int tilePixels, Arena state, TilePosition corner, int tiles) {
        int[] pixels = new int[tilePixels * tilePixels];
        BufferedImage layer = new BufferedImage(tilePixels, tilePixels, BufferedImage.TYPE_INT_ARGB);
        Graphics2D g = image.createGraphics();
        for (int down = 0; down < tiles; down++) {
            for (int across = 0; across < tiles; across++) {
                if (tile(pixels, tilePixels, state, corner.column() + across, corner.row() + down)) {
                    layer.getRaster().setDataElements(0, 0, tilePixels, tilePixels, pixels);
                    g.drawImage(layer, across * tilePixels, down * tilePixels, null);
                }
            }
        }
        g.dispose();
    }

    /** Fills in the pixels of a tile, or returns false if no water is near it. */
    private static boolean tile(int[] pixels, int size, Arena state, int column, int row) {
        int[] wet = new int[9];
        int wetCount = 0;
        for (int i = 0; i < wet.length; i++) {
            wet[i] = isWater(state, column + i % 3 - 1, row + i / 3 - 1) ? 1 : 0;
            wetCount += wet[i];
        }
        if (wetCount == 0) {
            return false;
        }
        for (int y = 0; y < size; y++) {
            double down = (y + 0.5) / size;
            double west = blur(wet[0], wet[3], wet[6], down);
            double middle = blur(wet[1], wet[4], wet[7], down);
            double east = blur(wet[2], wet[5], wet[8], down);
            for (int x = 0; x < size; x++) {
                double across = (x + 0.5) / size;
                double depth = blur(west, middle, east, across);
                if (depth > 0 && wetCount < wet.length) {
                    depth += depth
                            * (1 - depth)
                            * (1.2 * TileNoise.noise(0.9 * (column + across), 0.9 * (row + down)) - 0.6);
                }
                pixels[y * size + x] = DEPTHS[(int) (Drawing.clamp(depth) * (DEPTHS.length - 1))];
            }
        }
        return true;
    }

    /** A quadratic B-spline over three neighbours, at a share of the way across the middle one. */
    private static double blur(double before, double middle, double after, double share) {
        return middle + ((before - middle) * (1 - share) * (1 - share) + (after - middle) * share * share) / 2;
    }
}
