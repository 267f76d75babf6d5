package dev.tactus.cli.output;

import dev.tactus.bench.Distribution;
import dev.tactus.internal.address.HostAndPort;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;

/** Formats values the same way in every command and locale. */
public final class Formats {
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\x{2028}-\\x{202e}\\x{2066}-\\x{2069}]");

    private Formats() {}

    /**
     * Escapes whatever could steer a terminal, start a line or reverse the text after it, and half a surrogate
     * pair. The escapes are JSON's, so a line of JSON keeps its meaning.
     */
    public static String printable(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(found ->
                        "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
    }

    /** A state hash. */
    public static String hash(long hash) {
        return String.format("%016x", hash);
    }

    /** A 32-bit digest. */
    public static String digest(long digest) {
        return String.format("%08x", digest & 0xffff_ffffL);
    }

    /** A constant as a word: {@code WRONG_PASSWORD} becomes {@code wrong-password}. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** A number with this many decimals, or a dash if there is none. */
    public static String decimal(double value, int places) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .setScale(places, RoundingMode.HALF_EVEN)
                        .toPlainString()
                : "-";
    }

    /** A number without trailing zeros. */
    public static String brief(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    /** A link's capacity, where 0 is no limit. */
    public static String rate(long bitsPerSecond) {
        return bitsPerSecond == 0 ? "unlimited" : brief(bitsPerSecond / 1e6) + " Mbit/s";
    }

    /** A count and its noun. */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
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
