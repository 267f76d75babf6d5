package dev.tactus.arena.window;

/** Repeatable randomness that varies the look of the map. It is no part of the game's state. */
final class TileNoise {
    private TileNoise() {}

    /**
     * A pseudo-random number from 0 to 1 that depends only on the tile and on {@code purpose}, which selects a
     * sequence.
     */
    static double tileHash(int column, int row, int purpose) {
        int bits = column * 0x27D4EB2F + row * 0x165667B1 + purpose * 0x9E3779B9;
        bits = (bits ^ (bits >>> 15)) * 0x85EBCA6B;
        bits = (bits ^ (bits >>> 13)) * 0xC2B2AE35;
        return ((bits ^ (bits >>> 16)) >>> 8) / (double) (1 << 24);
    }

    /** Smooth value noise: {@link #tileHash}, interpolated between whole coordinates. */
    static double noise(double x, double y) {
        int column = (int) Math.floor(x);
        int row = (int) Math.floor(y);
        double across = ease(x - column);
        double down = ease(y - row);
        double north = (1 - across) * tileHash(column, row, 0) + across * tileHash(column + 1, row, 0);
        double south = (1 - across) * tileHash(column, row + 1, 0) + across * tileHash(column + 1, row + 1, 0);
        return (1 - down) * north + down * south;
    }

    private static double ease(double share) {
        return share * share * (3 - 2 * share);
    }
}
