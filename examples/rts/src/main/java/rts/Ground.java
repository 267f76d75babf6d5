package rts;

import dev.tactus.game.Dice;
import dev.tactus.math.Fixed;

/** The map: how rough each square metre is. Wrecks make it rougher, and rough ground slows a unit down. */
final class Ground {
    static final int METRES = 512;
    static final int ROUGHEST = 7;

    final byte[] roughness = new byte[METRES * METRES];

    void scatterRocks(Dice dice) {
        for (int i = 0; i < roughness.length / 64; i++) {
            roughness[dice.nextInt(roughness.length)] = (byte) dice.nextInt(ROUGHEST + 1);
        }
    }

    int roughness(long x, long y) {
        return roughness[index(x, y)];
    }

    void addWreck(long x, long y) {
        roughness[index(x, y)] = (byte) Math.min(ROUGHEST, roughness(x, y) + 2);
    }

    /** The nearest coordinate that is on the map. */
    static long inside(long coordinate) {
        return Math.max(0, Math.min(Fixed.of(METRES) - 1, coordinate));
    }

    private static int index(long x, long y) {
        return Fixed.floor(y) * METRES + Fixed.floor(x);
    }
}
