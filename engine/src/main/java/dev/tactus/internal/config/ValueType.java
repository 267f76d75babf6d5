package dev.tactus.internal.config;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * How one kind of value is read, checked and shown. Reading and checking throw {@link IllegalArgumentException}.
 *
 * @param allowed completes the sentence "it must be ..."
 * @param reader gives text its type
 * @param checker enforces the range on values from text and from code alike, and returns the normal form
 * @param writer gives the text that the reader would take
 * @param isFreeText whether {@code #} and {@code //} can be part of a value, as in a password or a path
 * @param <T> the type of the value
 */
public record ValueType<T>(
        String allowed,
        Function<RawValue, T> reader,
        UnaryOperator<T> checker,
        Function<T, String> writer,
        boolean isFreeText) {
    private static final Set<String> WORDS_FOR_NONE =
            Set.of("none off no false null nil nul /dev/null disable disabled never nothing unset n/a".split(" "));

    /** Refuses a value for one part of it, such as an item of a list. The message describes that part. */
    public static final class BadPartException extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        BadPartException(String part) {
            super(part);
        }
    }

    /** A type whose values never hold {@code #} or {@code //}. */
    ValueType(String allowed, Function<RawValue, T> reader, UnaryOperator<T> checker, Function<T, String> writer) {
        this(allowed, reader, checker, writer, false);
    }

    /** The checked value of a text. */
    public T read(RawValue raw) {
        return checker.apply(reader.apply(raw));
    }

    /** This type, or no value. That is shown as the given word, and can also be written as off, no, null and so on. */
    public ValueType<Optional<T>> or(String absent) {
        return new ValueType<>(
                allowed + ", or " + absent,
                raw -> meansNone(raw) || raw.text().strip().equalsIgnoreCase(absent)
                        ? Optional.empty()
                        : Optional.of(reader.apply(raw)),
                value -> value.map(checker),
                value -> value.map(writer).orElse(absent),
                isFreeText);
    }

    static boolean meansNone(RawValue raw) {
        return raw.shape() == RawValue.Shape.NULL
                || (raw.shape() == RawValue.Shape.TEXT
                        && WORDS_FOR_NONE.contains(raw.text().strip().toLowerCase(Locale.ROOT)));
    }

    static void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException();
        }
    }
}
