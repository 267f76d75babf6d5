package dev.tactus.internal.wire;

import dev.tactus.game.Limits;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Optional;

/** Makes text from a peer safe to show. */
public final class Texts {
    private static final int MESSAGE_CODE_POINTS = 400;

    /** The longest name in the DNS, and a port. */
    private static final int ADDRESS_CHARACTERS = 260;

    private Texts() {}

    /**
     * A player's name without control characters and surplus space, in NFC, or empty if it is blank or too long. Only
     * the server calls this, since Unicode tables differ between JVMs.
     */
    public static Optional<String> name(String raw) {
        String name = Normalizer.normalize(printable(raw), Normalizer.Form.NFC)
                .replaceAll(" +", " ")
                .strip();
        boolean fits = name.getBytes(StandardCharsets.UTF_8).length <= Limits.NAME_BYTES;
        return fits && name.codePoints().anyMatch(Texts::isVisible) ? Optional.of(name) : Optional.empty();
    }

    /** A message on one line, without control characters, cut to 400 characters. */
    public static String message(String raw) {
        return cut(printable(raw), MESSAGE_CODE_POINTS);
    }

    /**
     * A caller's line of chat as it is shown, which is empty if it is blank.
     *
     * @throws IllegalArgumentException if it is too long
     */
    public static String chat(String raw) {
        int length = raw.codePointCount(0, raw.length());
        if (length > Limits.CHAT_CHARACTERS) {
            throw new IllegalArgumentException(
                    "A line of chat can have at most " + Limits.CHAT_CHARACTERS + " characters, not " + length);
        }
        return printable(raw).strip();
    }

    /** As {@link #chat}, for a peer's line. One that is too long is malformed. */
    public static String receivedChat(String raw) {
        MalformedException.require(
                raw.codePointCount(0, raw.length()) <= Limits.CHAT_CHARACTERS, "a line of chat that is too long");
        return chat(raw);
    }

    /** Checks that a peer's address or invite code is short and fit to show. Whoever dials it checks its form. */
    public static String receivedAddress(String raw) {
        MalformedException.require(
                !raw.isEmpty() && raw.length() <= ADDRESS_CHARACTERS && isPrintable(raw), "a bad address");
        return raw;
    }

    /** Checks a peer's fingerprint of a key. */
    public static String receivedFingerprint(String raw) {
        MalformedException.require(raw.matches("[0-9a-f]{32}"), "a bad fingerprint");
        return raw;
    }

    /** At most so many code points of a text. */
    public static String cut(String text, int codePoints) {
        return text.codePointCount(0, text.length()) <= codePoints
                ? text
                : text.substring(0, text.offsetByCodePoints(0, codePoints));
    }

    /** Whether a text has no control character. The set is fixed, so every JVM gives the same answer. */
    public static boolean isPrintable(String text) {
        return text.codePoints().noneMatch(Texts::isControl);
    }

    private static String printable(String raw) {
        StringBuilder out = new StringBuilder();
        raw.codePoints().forEach(c -> {
            if (Character.isWhitespace(c) || Character.isSpaceChar(c)) {
                out.append(' ');
            } else if (!isControl(c)) {
                out.appendCodePoint(c);
            }
        });
        return out.toString();
    }

    /** Bidirectional overrides count as control characters. Joiners do not: Persian, Indic scripts and emoji need them. */
    private static boolean isControl(int c) {
        return Character.isISOControl(c)
                || c == 0x200B
                || (c >= 0x2028 && c <= 0x202E)
                || (c >= 0x2060 && c <= 0x206F)
                || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)
                || c == 0xFEFF;
    }

    private static boolean isVisible(int c) {
        boolean filler = c == ' ' || c == 0x115F || c == 0x1160 || c == 0x2800 || c == 0x3164 || c == 0xFFA0;
        int type = Character.getType(c);
        return !filler && type != Character.FORMAT && type != Character.NON_SPACING_MARK;
    }
}
