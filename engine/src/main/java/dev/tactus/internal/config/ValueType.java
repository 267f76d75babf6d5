package dev.tactus.internal.config;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * How one kind of value is read, checked and shown. Reading and checking throw {@link IllegalArgumentException}.
 *
 * @param allowed completes the sentence "it must be ..."
 * @param reader gives text its type
 * @param checker enforces the range on values from text and from code alike, and returns the normal form
 * @param writer gives the text that the reader would take
 * @param <T> the type of the value
 */
public record ValueType<T>(
        String allowed, Function<Written, T> reader, UnaryOperator<T> checker, Function<T, String> writer) {
    /** A value that is refused for a reason that the whole of it would not show, such as one item of a list. */
    public static final class Flaw extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        Flaw(String found) {
            super(found);
        }
    }

    /** The checked value of a text. */
    public T read(Written written) {
        return checker.apply(reader.apply(written));
    }

    /** This type, or the given word for no value. */
    public ValueType<Optional<T>> or(String absent) {
        return new ValueType<>(
                allowed + ", or " + absent,
                written -> written.text().strip().equalsIgnoreCase(absent)
                        ? Optional.empty()
                        : Optional.of(reader.apply(written)),
                value -> value.map(checker),
                value -> value.map(writer).orElse(absent));
    }
}
