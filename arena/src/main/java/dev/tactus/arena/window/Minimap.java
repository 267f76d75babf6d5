package dev.tactus.arena.window;

import dev.tactus.arena.Arena;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import org.jspecify.annotations.Nullable;

/** The whole map, with every player and the part that the window shows. */
final class Minimap {
    static final int SIZE = 160;
    static final int BORDER = 6;
    private static final double SCALE = (double) SIZE / Arena.SIZE_TILES;

    private @Nullable BufferedImage map;
    private long mapKey;

    void paint(Graphics2D window, Camera camera, Scene scene, Arena state, int bottom) {
        if (map == null || mapKey != scene.mapKey) {
            mapKey = scene.mapKey;
            map = draw(state);
        }
        Graphics2D g = (Graphics2D) window.create();
        g.translate(camera.width() - WindowTheme.MARGIN - BORDER - SIZE, bottom - BORDER - SIZE);
        Drawing.panel(g, -BORDER, -BORDER, SIZE + 2 * BORDER, SIZE + 2 * BORDER);
        g.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        g.drawImage(map, 0, 0, SIZE, SIZE, null);
        g.clipRect(0, 0, SIZE, SIZE);
        Rectangle2D view = new Rectangle2D.Double();
        view.setFrameFromDiagonal(
                camera.tilesX(0) * SCALE,
                camera.tilesY(0) * SCALE,
                camera.tilesX(camera.width()) * SCALE,
                camera.tilesY(camera.height()) * SCALE);
        Drawing.outline(g, Drawing.alpha(WindowTheme.TEXT, 0.8), 1, view);
        for (Avatar avatar : scene.present()) {
            Drawing.dot(g, WindowTheme.BACKGROUND, avatar.body.x() * SCALE, avatar.body.y() * SCALE, 3.6);
            Drawing.dot(
                    g, WindowTheme.playerColour(avatar.player), avatar.body.x() * SCALE, avatar.body.y() * SCALE, 2.6);
        }
        g.dispose();
    }

    private static BufferedImage draw(Arena state) {
        BufferedImage image = new BufferedImage(Arena.SIZE_TILES, Arena.SIZE_TILES, BufferedImage.TYPE_INT_RGB);
        for (int row = 0; row < Arena.SIZE_TILES; row++) {
            for (int column = 0; column < Arena.SIZE_TILES; column++) {
                Color colour = switch (state.tile(column, row)) {
                    case GRASS -> new Color(0x4F8A50);
                    case TREE, STUMP -> new Color(0x3B7445);
                    case ROCK -> new Color(0x86948F);
                    case WATER -> WaterPainter.WATER;
                };
                image.setRGB(column, row, colour.getRGB());
            }
        }
        return image;
    }
}
