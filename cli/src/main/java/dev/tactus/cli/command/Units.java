package dev.tactus.cli.command;

import dev.tactus.arena.ArenaGame;
import dev.tactus.internal.config.Quantities;
import dev.tactus.internal.config.ValueType;
import dev.tactus.internal.config.Written;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the numbers that options take. Each has a range, and a usual unit that may be left out. */
public final class Units {
    private static final Pattern QUANTITY =
            Pattern.compile("([0-9]{1,18}(?:\\.[0-9]{1,9})?|\\.[0-9]{1,9}) ?([a-z%/]*)");
    private static final long MS = 1_000_000L;
    private static final long S = 1000 * MS;
    private static final long PARTS_PER_PERCENT = 1_000_000_000L;

    private Units() {}

    /** How long something runs. */
    public static final class Seconds implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            Map<String, Long> units = Map.of("", S, "ms", MS, "s", S, "m", 60 * S, "h", 3600 * S);
            return Duration.ofNanos(read(text, units, MS, 100_000_000 * S, "seconds, from 0.001 to 100000000"));
        }
    }

    /** A delay on a link. */
    public static final class Millis implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            return Duration.ofNanos(
                    read(text, Map.of("", MS, "ms", MS, "s", S), 0, 10 * S, "milliseconds, from 0 to 10000"));
        }
    }

    /** A delay that a benchmark's row gives in whole milliseconds. */
    public static final class WholeMillis implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) whole(text.replaceFirst(" ?ms$", ""), 0, 10_000);
        }
    }

    /** A share. */
    public static final class Percent implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            Map<String, Long> units = Map.of("", PARTS_PER_PERCENT, "%", PARTS_PER_PERCENT);
            return read(text, units, 0, 100 * PARTS_PER_PERCENT, "a percentage, from 0 to 100")
                    / (double) PARTS_PER_PERCENT;
        }
    }

    /** A link's capacity in bits a second. Units of bytes are refused, since "MB" and "Mb" are too easily mixed up. */
    public static final class Rate implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            Map<String, Long> units = Map.of("", 1L, "k", 1000L, "m", 1_000_000L, "g", 1_000_000_000L);
            String bare = text.replaceFirst("(?i:bit(/s)?)$|bps$", "");
            return read(bare, units, 0, 100_000_000_000L, "bits a second, such as 256kbit or 1Mbit, up to 100Gbit");
        }
    }

    /** A size, written as for {@code game.map-size}. */
    public static final class Bytes implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            ValueType<Integer> size = Quantities.size(0, ArenaGame.MAX_MAP_BYTES);
            try {
                return size.read(Written.of(text));
            } catch (IllegalArgumentException e) {
                throw refusal(size.allowed());
            }
        }
    }

    /** A number of players or threads. */
    public static final class Count implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) whole(text, 1, 1024);
        }
    }

    /** A number of bots that share a thread. */
    public static final class Bots implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) whole(text, 0, 32);
        }
    }

    /** A number of runs, or a tick. */
    public static final class Positive implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return whole(text, 1, 1_000_000_000_000L);
        }
    }

    /** A tick of a recording, which may be the one before the first step. */
    public static final class Tick implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return whole(text, 0, Long.MAX_VALUE);
        }
    }

    /** The first of a pair of ports. */
    public static final class Port implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) whole(text, 0, 65_534);
        }
    }

    private static long whole(String text, long min, long max) {
        String wanted = "a whole number, from " + min + " to " + max;
        if (text.contains(".")) {
            throw refusal(wanted);
        }
        return read(text, Map.of("", 1L), min, max, wanted);
    }

    private static long read(String text, Map<String, Long> units, long min, long max, String wanted) {
        Matcher quantity = QUANTITY.matcher(text.strip().toLowerCase(Locale.ROOT));
        Long unit = quantity.matches() ? units.get(quantity.group(2)) : null;
        if (unit == null) {
            throw refusal(wanted);
        }
        BigDecimal value = new BigDecimal(quantity.group(1)).multiply(BigDecimal.valueOf(unit));
        if (value.compareTo(BigDecimal.valueOf(min)) < 0 || value.compareTo(BigDecimal.valueOf(max)) > 0) {
            throw refusal(wanted);
        }
        return value.longValue();
    }

    private static TypeConversionException refusal(String wanted) {
        return new TypeConversionException("it takes " + wanted);
    }
}
