package dev.tactus.internal.wire;

/** The times of evenly spaced ticks, exact at rates that do not divide a second. */
public final class TickMath {
    /** One second. */
    public static final long SECOND_NS = 1_000_000_000;

    private TickMath() {}

    /** How long so many ticks take. */
    public static long spanNs(long ticks, int tickRate) {
        return ticks / tickRate * SECOND_NS + ticks % tickRate * SECOND_NS / tickRate;
    }
}
