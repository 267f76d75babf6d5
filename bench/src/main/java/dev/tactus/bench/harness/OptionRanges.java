package dev.tactus.bench.harness;

import java.time.Duration;

/** Checks options, throwing {@link IllegalArgumentException} with what is allowed. */
public final class OptionRanges {
    private static final Duration LONGEST = Duration.ofMinutes(10);

    private OptionRanges() {}

    /** Checks that a whole number is from {@code min} to {@code max}, both included. */
    public static void check(String what, long value, long min, long max) {
        if (value < min || value > max) {
            throw new IllegalArgumentException(what + " must be from " + min + " to " + max + ", not " + value);
        }
    }

    /** Checks that a percentage is from 0 to 100. */
    public static void percent(String what, double value) {
        if (!(value >= 0 && value <= 100)) {
            throw new IllegalArgumentException(what + " must be from 0 to 100 percent, not " + value);
        }
    }

    /** Checks that a time is from {@code minSeconds} to ten minutes. The upper limit bounds the memory for samples. */
    public static void time(String what, Duration value, int minSeconds) {
        if (value.compareTo(Duration.ofSeconds(minSeconds)) < 0 || value.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(what + " must be from " + minSeconds + " to " + LONGEST.toSeconds()
                    + " seconds, not " + (value.toSeconds() + value.toMillisPart() / 1000.0));
        }
    }

    /** Checks that the engine supports a tick rate. */
    public static void tickRate(int value) {
        check("The tick rate", value, 1, 1000);
    }
}
