package dev.tactus.game;

/**
 * The simulation's random numbers, the same on every peer and every JVM. Drawing one outside the call that handed out
 * the generator would cause a desync, so it throws {@link IllegalStateException}.
 */
public interface Dice {
    /** Any {@code long}. */
    long nextLong();

    /** From 0 up to but not including {@code bound}, which must be positive. */
    int nextInt(int bound);

    /** From 0 up to but not including 1. */
    double nextDouble();

    /** Either value, equally often. */
    boolean nextBoolean();
}
