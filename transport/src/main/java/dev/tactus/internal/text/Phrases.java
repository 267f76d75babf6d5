package dev.tactus.internal.text;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;

/** Formats values for an operator, the same way in every locale. */
public final class Phrases {
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\x{2028}-\\x{202e}\\x{2066}-\\x{2069}]");

    private Phrases() {}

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

    /** A count and its noun. */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
