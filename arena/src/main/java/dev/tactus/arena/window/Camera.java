package dev.tactus.arena.window;

import dev.tactus.arena.Arena;

/** Maps tiles to the window's points. Tiles fall on whole pixels of the screen, so the ground does not shimmer. */
final class Camera {
    /**
     * The tiles shown along the window's longer side. A larger window zooms in, so it never shows more than a player
     * may see.
     */
    static final int TILES_ACROSS = 2 * (Arena.VIEW_TILES - 2);

    private double x = Arena.SIZE_TILES / 2.0;
    private double y = Arena.SIZE_TILES / 2.0;
    private int width = 1;
    private int height = 1;
    private double pixelsPerPoint = 1;

    void resize(int newWidth, int newHeight, double newPixelsPerPoint) {
        width = Math.max(1, newWidth);
        height = Math.max(1, newHeight);
        pixelsPerPoint = newPixelsPerPoint;
    }

    void follow(Scene scene) {
        if (scene.focus >= 0 && scene.avatar(scene.focus).body.isPlaced()) {
            x = scene.avatar(scene.focus).body.x();
            y = scene.avatar(scene.focus).body.y();
        }
    }

    int width() {
        return width;
    }

    int height() {
        return height;
    }

    double pixelsPerPoint() {
        return pixelsPerPoint;
    }

    int tilePixels() {
        return (int) Math.ceil(Math.max(width, height) * pixelsPerPoint / TILES_ACROSS);
    }

    double pixelX(double tiles) {
        return tiles * tilePixels() + Math.rint(width * pixelsPerPoint / 2 - x * tilePixels());
    }

    double pixelY(double tiles) {
        return tiles * tilePixels() + Math.rint(height * pixelsPerPoint / 2 - y * tilePixels());
    }

    double pointX(double tiles) {
        return pixelX(tiles) / pixelsPerPoint;
    }

    double pointY(double tiles) {
        return pixelY(tiles) / pixelsPerPoint;
    }

    double tilesX(double point) {
        return (point * pixelsPerPoint - pixelX(0)) / tilePixels();
    }

    double tilesY(double point) {
        return (point * pixelsPerPoint - pixelY(0)) / tilePixels();
    }

    /** Whether a position is in the window, or so near that an object there could overlap the window. */
    boolean sees(double atX, double atY) {
        return atX > tilesX(0) - 2 && atX < tilesX(width) + 2 && atY > tilesY(0) - 1 && atY < tilesY(height) + 2;
    }
}
