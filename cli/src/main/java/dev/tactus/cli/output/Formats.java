package dev.tactus.cli.output;

import dev.tactus.bench.Distribution;
import dev.tactus.internal.address.HostAndPort;
import dev.tactus.internal.text.Phrases;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;

/** Formats values the same way in every command and locale. */
public final class Formats {
    private Formats() {}

    /** As {@link Phrases#printable}. */
    public static String printable(String text) {
        return Phrases.printable(text);
    }

    /** A state hash. */
    public static String hash(long hash) {
        return String.format("%016x", hash);
    }

    /** A 32-bit digest. */
    public static String digest(long digest) {
        return String.format("%08x", digest & 0xffff_ffffL);
    }

    /** As {@link Phrases#word}. */
    public static String word(Enum<?> constant) {
        return Phrases.word(constant);
    }

    /** As {@link Phrases#decimal}. */
    public static String decimal(double value, int places) {
        return Phrases.decimal(value, places);
    }

    /** A number without trailing zeros. */
    public static String brief(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    /** A link's capacity, where 0 is no limit. */
    public static String rate(long bitsPerSecond) {
        return bitsPerSecond == 0 ? "unlimited" : brief(bitsPerSecond / 1e6) + " Mbit/s";
    }

    /** As {@link Phrases#count}. */
    public static String count(long count, String noun) {
        return Phrases.count(count, noun);
    }

    /** A size as a number of MiB, with this many decimals. */
    public static String mebibytes(long bytes, int places) {
        return decimal(bytes / (double) (1 << 20), places);
    }

    /** A time in milliseconds, with its unit. */
    public static String millis(Duration time) {
        return brief(time.toNanos() / 1e6) + " ms";
    }

    /** A distribution in milliseconds, on one line. */
    public static String millis(Distribution times) {
        if (times.count() == 0) {
            return "not measured";
        }
        return "p50 " + decimal(times.p50(), 2) + " ms, p99 " + decimal(times.p99(), 2) + " ms, max "
                + decimal(times.max(), 2) + " ms (" + count(times.count(), "sample") + ")";
    }

    /** A line of a match's log. */
    public static String atTick(long tick, String what) {
        return String.format(Locale.ROOT, "tick %-6d %s", tick, what);
    }

    /** A line that goes on from one of {@link #atTick}. */
    public static String underTick(String what) {
        return " ".repeat(atTick(0, "  ").length()) + what;
    }

    /** An address as {@code --connect} takes it. */
    public static String address(String host, int port) {
        return new HostAndPort(host, port).toString();
    }
}
