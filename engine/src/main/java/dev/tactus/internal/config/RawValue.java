package dev.tactus.internal.config;

import java.nio.file.Path;
import java.util.List;

/**
 * A value as the user wrote it, before it has a type.
 *
 * @param items one text, or the texts of a list
 * @param shape what the items were written as
 * @param directory where a relative path starts
 * @param substituted whether it came from a <code>${...}</code>, which may have copied a password into it
 */
public record RawValue(List<String> items, Shape shape, Path directory, boolean substituted) {
    private static final int MAX_SHOWN_CHARS = 60;

    /** The forms that a value can take. */
    public enum Shape {
        /** A number, a word or a quoted string. */
        TEXT,
        /** Texts in brackets. */
        LIST,
        /** HOCON's {@code null}. */
        NULL,
        /** A block, or a list that holds more than texts. No setting takes one. */
        OTHER
    }

    /** One text from outside a file, whose paths start in the working directory. */
    public static RawValue of(String text) {
        return new RawValue(List.of(text), Shape.TEXT, Path.of(""), false);
    }

    /**
     * Makes a user's text fit for a message: short, on one line, and with nothing invisible in it. Whatever follows the
     * word "password" or "secret" is left out, since a forgotten {@code =} or line break makes a password part of other text.
     */
    public static String printable(String text) {
        String safe = text.replaceFirst("(?is)(pas+w[a-z]*|secret)[\\s:=.].*", "$1 ...");
        StringBuilder shown = new StringBuilder();
        safe.codePoints().limit(MAX_SHOWN_CHARS).forEach(c -> {
            boolean invisible = Character.isISOControl(c) || Character.getType(c) == Character.FORMAT;
            shown.append(invisible ? String.format("\\u%04x", c) : Character.toString(c));
        });
        return safe.codePointCount(0, safe.length()) > MAX_SHOWN_CHARS ? shown + "..." : shown.toString();
    }

    /** Whether the setting of this key is never shown. */
    public static boolean isSecret(String key) {
        return key.endsWith("password") || key.endsWith("secret");
    }

    /** The path that a text names, where {@code ~/} is the home directory. */
    static Path path(Path directory, String text) {
        return text.startsWith("~/")
                ? Path.of(System.getProperty("user.home"), text.substring(2))
                : directory.resolve(text);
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
            case NULL -> "null";
            case OTHER -> "a block";
        };
    }

    /** Shows no text, which may be a password. */
    @Override
    public String toString() {
        return shape.toString();
    }
}
