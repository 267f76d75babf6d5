package dev.tactus.game;

import java.util.List;

/**
 * The simulation's random numbers, the same on every peer, on every JVM and in every release. Drawing one outside the
 * call that handed out the generator would cause a desync, so it throws {@link IllegalStateException}. It belongs to
 * that call's thread, and only the engine implements it.
 */
public interface Dice {
    /** Any {@code long}. */
    long nextLong();

    /**
     * From 0 up to but not including {@code bound}.
     *
     * @throws IllegalArgumentException unless the bound is positive
     */
    int nextInt(int bound);

    /** From 0 up to but not including 1. */
    double nextDouble();

    /** Either value, equally often. */
    boolean nextBoolean();

    /**
     * From {@code origin} up to but not including {@code bound}, as are all the ranges here.
     *
     * @throws IllegalArgumentException unless the bound is above the origin
     */
    default int nextInt(int origin, int bound) {
        return (int) nextLong(origin, bound);
    }

    /** As {@link #nextInt(int, int)}. It also suits fixed-point numbers. */
    default long nextLong(long origin, long bound) {
        if (origin >= bound) {
            throw new IllegalArgumentException("The bound " + bound + " must be above the origin " + origin);
        }
        // The width is unsigned. The lowest few draws are made again, as they would favour some results.
        long width = bound - origin;
        long unfair = Long.remainderUnsigned(-width, width);
        long drawn = nextLong();
        while (Long.compareUnsigned(drawn, unfair) < 0) {
            drawn = nextLong();
        }
        return origin + Long.remainderUnsigned(drawn, width);
    }

    /** From 0 up to but not including 1. */
    default float nextFloat() {
        return (nextLong() >>> 40) * 0x1.0p-24f;
    }

    /** As {@link #nextDouble(double, double)}. */
    default float nextFloat(float origin, float bound) {
        return Math.min((float) nextDouble(origin, bound), Math.nextDown(bound));
    }

    /**
     * As {@link #nextInt(int, int)}.
     *
     * @throws IllegalArgumentException unless the bound is above the origin, by a finite distance
     */
    default double nextDouble(double origin, double bound) {
        if (!(origin < bound && Double.isFinite(bound - origin))) {
            throw new IllegalArgumentException(
                    "The bound " + bound + " must be above the origin " + origin + ", by a finite distance");
        }
        return Math.min(origin + nextDouble() * (bound - origin), Math.nextDown(bound));
    }

    /** Puts a list in a random order, each order equally often. */
    default <T> void shuffle(List<T> list) {
        for (int i = list.size() - 1; i > 0; i--) {
            list.set(i, list.set(nextInt(i + 1), list.get(i)));
        }
    }

    /** As {@link #shuffle(List)}, and with the same order for the same numbers. */
    default void shuffle(int[] values) {
        for (int i = values.length - 1; i > 0; i--) {
            int other = nextInt(i + 1);
            int value = values[other];
            values[other] = values[i];
            values[i] = value;
        }
    }
}
