package dev.tactus.internal.config;

import java.nio.file.Path;
import java.util.List;

/**
 * A value as somebody wrote it, before it has a type.
 *
 * @param items one text, or the texts of a list
 * @param shape what the items were written as
 * @param directory where a relative path starts
 */
public record Written(List<String> items, Shape shape, Path directory) {
    private static final int MAX_SHOWN_CHARS = 60;

    /** The forms that a value can take. */
    public enum Shape {
        /** A number, a word or a quoted string. */
        TEXT,
        /** Texts in brackets. */
        LIST,
        /** A null, a block or a nested list, which no setting takes. */
        OTHER
    }

    /** One text from outside a file, whose paths start in the working directory. */
    public static Written of(String text) {
        return new Written(List.of(text), Shape.TEXT, Path.of(""));
    }

    /** Makes a user's text fit for a message: short, on one line, and with nothing invisible in it. */
    public static String printable(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints().limit(MAX_SHOWN_CHARS).forEach(c -> {
            boolean invisible = Character.isISOControl(c) || Character.getType(c) == Character.FORMAT;
            shown.append(invisible ? String.format("\\u%04x", c) : Character.toString(c));
        });
        return text.codePointCount(0, text.length()) > MAX_SHOWN_CHARS ? shown + "..." : shown.toString();
    }

    /** The one text; anything else throws {@link IllegalArgumentException}. */
    public String text() {
        if (shape != Shape.TEXT) {
            throw new IllegalArgumentException();
        }
        return items.get(0);
    }

    /** The value for a message. The caller must know that it is no secret. */
    public String describe() {
        return switch (shape) {
            case TEXT -> '"' + printable(text()) + '"';
            case LIST -> '[' + printable(String.join(", ", items)) + ']';
            case OTHER -> items.get(0);
        };
    }

    @Override
    public String toString() {
        return shape.toString();
    }
}
