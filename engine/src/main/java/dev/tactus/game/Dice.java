package dev.tactus.game;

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
}
