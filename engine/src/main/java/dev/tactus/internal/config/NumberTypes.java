package dev.tactus.internal.config;

import static dev.tactus.internal.config.ValueType.require;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.Duration;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** The value types that are numbers. Only a decimal rounds, and none depends on the locale. */
public final class NumberTypes {
    private static final String[] SIZE_UNITS = {"B", "KiB", "MiB", "GiB"};

    private NumberTypes() {}

    /** A whole number in a range. */
    public static ValueType<Integer> integer(int min, int max) {
        return new ValueType<>(
                String.format(Locale.ROOT, "a whole number from %d to %d", min, max),
                raw -> narrow(quantity(raw).toLong()),
                between(min, max),
                String::valueOf);
    }

    /** A number in a range, as the nearest {@code double}. */
    public static ValueType<Double> decimal(double min, double max) {
        return new ValueType<>(
                "a number from " + showDecimal(min) + " to " + showDecimal(max) + ", with a point before any decimals",
                raw -> new BigDecimal(Normalizer.normalize(raw.text(), Normalizer.Form.NFKC)
                                .strip())
                        .doubleValue(),
                value -> {
                    require(Double.isFinite(value) && value >= min && value <= max);
                    return value;
                },
                NumberTypes::showDecimal);
    }

    /** A whole number of times a second, with or without a unit such as {@code Hz}. */
    public static ValueType<Integer> frequency(int min, int max) {
        return new ValueType<>(
                integer(min, max).allowed(),
                raw -> narrow(quantity(raw)
                        .without("hz|hertz|tps|fps|(ticks)?/s(ec)?")
                        .toLong()),
                between(min, max),
                String::valueOf);
    }

    /** Any {@code long}. */
    public static ValueType<Long> anyLong() {
        return new ValueType<>(
                "a whole number of up to 64 bits", raw -> quantity(raw).toLong(), value -> value, String::valueOf);
    }

    /** A number of bytes in a range, with or without a unit. */
    public static ValueType<Integer> size(int min, int max) {
        return new ValueType<Integer>(
                sizes(min, max), raw -> narrow(quantity(raw).toBytes()), between(min, max), NumberTypes::showSize);
    }

    /** As {@link #size}, for what no array has to hold. */
    public static ValueType<Long> diskSize(long min, long max) {
        return new ValueType<>(
                sizes(min, max), raw -> quantity(raw).toBytes(), between(min, max), NumberTypes::showSize);
    }

    private static String sizes(long min, long max) {
        return "a size from " + showSize(min) + " to " + showSize(max) + " (units: B, kB, KiB, MB, MiB, GB, GiB)";
    }

    /** A time in a range, with a unit. */
    public static ValueType<Duration> duration(Duration min, Duration max) {
        return new ValueType<>(
                "a time from " + showDuration(min) + " to " + showDuration(max) + " (units: ms, s, m, h)",
                raw -> quantity(raw).toDuration(),
                between(min, max),
                NumberTypes::showDuration);
    }

    private static <T extends Comparable<T>> UnaryOperator<T> between(T min, T max) {
        return value -> {
            require(value.compareTo(min) >= 0 && value.compareTo(max) <= 0);
            return value;
        };
    }

    private static Quantity quantity(RawValue raw) {
        return Quantity.parse(raw.text());
    }

    private static int narrow(long value) {
        require(value == (int) value);
        return (int) value;
    }

    private static String showDecimal(double value) {
        return Double.toString(value).replaceFirst("\\.0$", "");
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
}
