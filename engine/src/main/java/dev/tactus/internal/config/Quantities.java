package dev.tactus.internal.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigValueFactory;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The value types that are numbers. None of them rounds, and none depends on the locale. */
public final class Quantities {
    private static final Pattern WHOLE = Pattern.compile("[+-]?[0-9]{1,19}");
    private static final Pattern WITH_UNIT = Pattern.compile("[0-9]{1,19}(\\.[0-9]{1,9})?\\h*[A-Za-z]+");
    private static final Pattern FRACTION_OF_BYTES = Pattern.compile(".*\\.[0-9]+\\h*(?i:b|bytes?)");
    private static final String[] SIZE_UNITS = {"B", "KiB", "MiB", "GiB"};

    private Quantities() {}

    /** A whole number in a range. */
    public static ValueType<Integer> integer(int min, int max) {
        return new ValueType<>(
                String.format(Locale.ROOT, "a whole number from %d to %d", min, max),
                written -> narrow(whole(written.text())),
                between(min, max),
                String::valueOf);
    }

    /** Any {@code long}. */
    public static ValueType<Long> anyLong() {
        return new ValueType<>(
                "a whole number of up to 64 bits", written -> whole(written.text()), value -> value, String::valueOf);
    }

    /** A number of bytes in a range, with or without a unit. */
    public static ValueType<Integer> size(int min, int max) {
        return new ValueType<Integer>(
                sizes(min, max), written -> narrow(parseSize(written.text())), between(min, max), Quantities::showSize);
    }

    /** As {@link #size}, for what no array has to hold. */
    public static ValueType<Long> diskSize(long min, long max) {
        return new ValueType<>(
                sizes(min, max), written -> parseSize(written.text()), between(min, max), Quantities::showSize);
    }

    private static String sizes(long min, long max) {
        return "a size from " + showSize(min) + " to " + showSize(max) + " (units: B, kB, KiB, MB, MiB, GB, GiB)";
    }

    /** A time in a range. It needs a unit, since 30 could as well mean seconds as milliseconds. */
    public static ValueType<Duration> duration(Duration min, Duration max) {
        return new ValueType<>(
                "a time from " + showDuration(min) + " to " + showDuration(max) + " (units: ms, s, m, h)",
                written -> parseDuration(written.text()),
                between(min, max),
                Quantities::showDuration);
    }

    private static <T extends Comparable<T>> UnaryOperator<T> between(T min, T max) {
        return value -> {
            require(value.compareTo(min) >= 0 && value.compareTo(max) <= 0);
            return value;
        };
    }

    private static long whole(String text) {
        require(WHOLE.matcher(text.strip()).matches());
        return Long.parseLong(text.strip());
    }

    private static int narrow(long value) {
        require(value == (int) value);
        return (int) value;
    }

    private static long parseSize(String text) {
        if (WHOLE.matcher(text.strip()).matches()) {
            return whole(text);
        }
        require(!FRACTION_OF_BYTES.matcher(text.strip()).matches());
        return withUnit(text, config -> config.getBytes("value"));
    }

    private static Duration parseDuration(String text) {
        if (text.strip().equals("0")) {
            return Duration.ZERO;
        }
        return withUnit(text.toLowerCase(Locale.ROOT), config -> config.getDuration("value"));
    }

    private static <T> T withUnit(String text, Function<Config, T> getter) {
        require(WITH_UNIT.matcher(text.strip()).matches());
        try {
            return getter.apply(ConfigValueFactory.fromAnyRef(text).atKey("value"));
        } catch (ConfigException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private static String showSize(long bytes) {
        int unit = bytes == 0 ? 0 : Math.min(SIZE_UNITS.length - 1, Long.numberOfTrailingZeros(bytes) / 10);
        return (bytes >> (10 * unit)) + SIZE_UNITS[unit];
    }

    private static String showDuration(Duration time) {
        BigDecimal seconds = BigDecimal.valueOf(time.toSeconds()).add(BigDecimal.valueOf(time.toNanosPart(), 9));
        if (time.toSeconds() == 0) {
            return seconds.movePointRight(3).stripTrailingZeros().toPlainString() + "ms";
        }
        boolean wholeHours = time.equals(Duration.ofHours(time.toHours()));
        return wholeHours ? time.toHours() + "h" : seconds.stripTrailingZeros().toPlainString() + "s";
    }

    static void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException();
        }
    }
}
