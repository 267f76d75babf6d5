package rts;

import dev.tactus.math.Fixed;
import java.util.Arrays;

/** Finds enemies in range. It is filled afresh in every tick, so it is no state, and is neither saved nor copied. */
final class Radar {
    static final int RANGE_METRES = 8;

    private static final int CELLS = Ground.METRES / RANGE_METRES;

    /** A crowd must not make a search slow. */
    private static final int CANDIDATES_PER_LIST = 4;

    // Each cell has a linked list for each army.
    private final int[] first = new int[CELLS * CELLS * Battle.ARMIES];
    private final int[] next = new int[Units.COUNT];
    private final Units units;

    Radar(Units units) {
        this.units = units;
    }

    void sweep() {
        Arrays.fill(first, Units.NOBODY);
        for (int unit = 0; unit < Units.COUNT; unit++) {
            int list = list(cell(units.x[unit]), cell(units.y[unit]), Units.army(unit));
            next[unit] = first[list];
            first[list] = unit;
        }
    }

    /** An enemy in range, or {@link Units#NOBODY}. */
    int findEnemy(int unit) {
        int column = cell(units.x[unit]);
        int row = cell(units.y[unit]);
        for (int y = Math.max(0, row - 1); y <= Math.min(CELLS - 1, row + 1); y++) {
            for (int x = Math.max(0, column - 1); x <= Math.min(CELLS - 1, column + 1); x++) {
                for (int other = 1; other < Battle.ARMIES; other++) {
                    int enemy = search(unit, first[list(x, y, (Units.army(unit) + other) % Battle.ARMIES)]);
                    if (enemy != Units.NOBODY) {
                        return enemy;
                    }
                }
            }
        }
        return Units.NOBODY;
    }

    boolean isInRange(int unit, int other) {
        return Fixed.hypot(units.x[other] - units.x[unit], units.y[other] - units.y[unit]) <= Fixed.of(RANGE_METRES);
    }

    private int search(int unit, int head) {
        int enemy = head;
        for (int tried = 0; tried < CANDIDATES_PER_LIST && enemy != Units.NOBODY; tried++) {
            if (isInRange(unit, enemy)) {
                return enemy;
            }
            enemy = next[enemy];
        }
        return Units.NOBODY;
    }

    private static int cell(long coordinate) {
        return Fixed.floor(coordinate) / RANGE_METRES;
    }

    private static int list(int column, int row, int army) {
        return (row * CELLS + column) * Battle.ARMIES + army;
    }
}
