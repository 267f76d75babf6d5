package dev.tactus.cli.command;

import dev.tactus.arena.ArenaGame;
import dev.tactus.game.Limits;
import dev.tactus.internal.config.NumberTypes;
import dev.tactus.internal.config.Quantity;
import java.time.Duration;
import java.util.function.Function;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Parses and range-checks the values of options. They are written as in a settings file, and the unit is optional. */
public final class OptionConverters {
    private OptionConverters() {}

    /** How long something runs. */
    public static final class Seconds implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            return read(
                    text,
                    time -> time.orUnit("s").toDuration(),
                    Duration.ofMillis(1),
                    Duration.ofSeconds(100_000_000),
                    "seconds, from 0.001 to 100000000");
        }
    }

    /** A delay on a link. */
    public static final class Millis implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            return read(
                    text,
                    time -> time.orUnit("ms").toDuration(),
                    Duration.ZERO,
                    Duration.ofSeconds(10),
                    "milliseconds, from 0 to 10000");
        }
    }

    /** A delay that a benchmark's row gives in whole milliseconds. */
    public static final class WholeMillis implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return read(text, time -> time.without("ms").toLong(), 0L, 10_000L, "a whole number, from 0 to 10000")
                    .intValue();
        }
    }

    /** A percentage. */
    public static final class Percent implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return read(text, share -> share.without("%").toDouble(), 0.0, 100.0, "a percentage, from 0 to 100");
        }
    }

    /** A link's capacity in bits a second. Units of bytes are refused, since "MB" and "Mb" are too easily mixed up. */
    public static final class Rate implements ITypeConverter<Long> {
        private static final String WANTED = "bits a second, such as 256kbit or 1Mbit, up to 100Gbit";

        @Override
        public Long convert(String text) {
            if (text.contains("Bps")) {
                throw refusal(WANTED);
            }
            return read(text, Rate::bits, 0L, 100_000_000_000L, WANTED);
        }

        /** The k, M and G of a rate are those of kB, MB and GB. */
        private static long bits(Quantity rate) {
            return new Quantity(rate.number(), rate.without("bit(/s)?|bps").unit() + "b").toBytes();
        }
    }

    /** A size, written as for {@code game.map-size}. */
    public static final class Bytes implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            int max = ArenaGame.MAX_MAP_BYTES;
            return read(
                            text,
                            Quantity::toBytes,
                            0L,
                            (long) max,
                            NumberTypes.size(0, max).allowed())
                    .intValue();
        }
    }

    /** A number of players or threads. */
    public static final class Count implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) whole(text, 1, 1024);
        }
    }

    /** A game loop's frame rate. */
    public static final class FramesPerSecond implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) whole(text, 1, Limits.FRAMES_PER_SECOND);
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

    /** A port, or 0 for any free one. */
    public static final class Port implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) whole(text, 0, 65_535);
        }
    }

    private static long whole(String text, long min, long max) {
        return read(text, Quantity::toLong, min, max, "a whole number, from " + min + " to " + max);
    }

    private static <T extends Comparable<T>> T read(
            String text, Function<Quantity, T> conversion, T min, T max, String wanted) {
        T value;
        try {
            value = conversion.apply(Quantity.parse(text));
        } catch (IllegalArgumentException e) {
            throw refusal(wanted);
        }
        if (value.compareTo(min) < 0 || value.compareTo(max) > 0) {
            throw refusal(wanted);
        }
        return value;
    }

    private static TypeConversionException refusal(String wanted) {
        return new TypeConversionException("it takes " + wanted);
    }
}
