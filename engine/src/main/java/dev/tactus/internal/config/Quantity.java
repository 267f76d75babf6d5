package dev.tactus.internal.config;

import static dev.tactus.internal.config.ValueType.require;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigValueFactory;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A number and its unit, from a setting or a command-line option. HOCON's library converts the units of time and size.
 * Each method throws {@link IllegalArgumentException} for text of another kind. Nothing depends on the locale.
 *
 * @param unit in lower case, and empty if there is none
 */
public record Quantity(BigDecimal number, String unit) {
    private static final Pattern FORM =
            Pattern.compile("([+-]?(?:[0-9]{1,19}(?:\\.[0-9]{1,9})?|\\.[0-9]{1,9}))\\h*([\\p{L}%/]*)");

    /** Splits a text such as {@code 1.5 min}. */
    public static Quantity parse(String text) {
        Matcher parts =
                FORM.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC).strip());
        require(parts.matches());
        return new Quantity(new BigDecimal(parts.group(1)), parts.group(2).toLowerCase(Locale.ROOT));
    }

    /** This number in the given unit, unless it has its own. */
    public Quantity orUnit(String usual) {
        return unit.isEmpty() ? new Quantity(number, usual) : this;
    }

    /** The same without the end of its unit, if that matches a regular expression. */
    public Quantity without(String unitEnding) {
        return new Quantity(number, unit.replaceFirst("(" + unitEnding + ")$", ""));
    }

    /** A number without a unit. */
    public double toDouble() {
        require(unit.isEmpty());
        return number.doubleValue();
    }

    /** A whole number without a unit. 60.0 is one. 1.000 is refused, since many countries write a thousand that way. */
    public long toLong() {
        require(unit.isEmpty() && number.scale() != 3);
        try {
            return number.longValueExact();
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** A size. {@code kB} is 1,000 bytes, and {@code KiB} and {@code k} are 1,024. */
    public long toBytes() {
        if (unit.matches("|b|bytes?")) {
            return new Quantity(number, "").toLong();
        }
        // HOCON knows these short units in one case only: kB, MB, Mi, MiB.
        boolean isShort = unit.length() <= 3;
        String spelt = isShort ? unit.toUpperCase(Locale.ROOT).replace('I', 'i').replace("KB", "kB") : unit;
        return convert(spelt, config -> config.getBytes("value"));
    }

    /** A time. It needs a unit unless it is 0, since 30 could as well mean seconds as milliseconds. */
    public Duration toDuration() {
        require(!unit.isEmpty() || number.signum() == 0);
        String spelt = switch (unit) {
            case "\u03bcs", "usec", "usecs" -> "us";
            case "msec", "msecs" -> "ms";
            case "sec", "secs" -> "s";
            case "min", "mins" -> "m";
            case "hr", "hrs" -> "h";
            default -> unit;
        };
        return convert(spelt, config -> config.getDuration("value"));
    }

    private <T> T convert(String hoconUnit, Function<Config, T> getter) {
        try {
            return getter.apply(ConfigValueFactory.fromAnyRef(number.toPlainString() + hoconUnit)
                    .atKey("value"));
        } catch (ConfigException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
