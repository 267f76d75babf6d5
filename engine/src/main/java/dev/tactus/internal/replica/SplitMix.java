package dev.tactus.internal.replica;

import dev.tactus.game.Dice;

/** SplitMix64, spelled out here so that no JDK can change its numbers. It gives none unless it has been unlocked. */
final class SplitMix implements Dice {
    private static final long INT_RANGE = 1L << 32;

    long state;
    boolean unlocked;

    SplitMix(long seed) {
        state = seed;
    }

    @Override
    public long nextLong() {
        if (!unlocked) {
            throw new IllegalStateException("The simulation's generator can be used only inside the call that was given"
                    + " it. Drawing code needs a generator of its own.");
        }
        state += 0x9E37_79B9_7F4A_7C15L;
        long mixed = (state ^ (state >>> 30)) * 0xBF58_476D_1CE4_E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D0_49BB_1331_11EBL;
        return mixed ^ (mixed >>> 31);
    }

    @Override
    public int nextInt(int bound) {
        if (bound <= 0) {
            throw new IllegalArgumentException("The bound must be positive, not " + bound);
        }
        // Scales 32 bits to the bound, and draws again in the few cases that would favour some results.
        while (true) {
            long scaled = (nextLong() >>> 32) * bound;
            long fraction = scaled & (INT_RANGE - 1);
            if (fraction >= bound || fraction >= INT_RANGE % bound) {
                return (int) (scaled >>> 32);
            }
        }
    }

    @Override
    public double nextDouble() {
        return (nextLong() >>> 11) * 0x1.0p-53;
    }

    @Override
    public boolean nextBoolean() {
        return nextLong() < 0;
    }
}
