package dev.tactus.internal.server.storage;

import dev.tactus.game.Limits;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.internal.wire.Texts;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/** Room names, which are users' text, as the server accepts, shows and stores them. */
@ThreadSafe
public final class RoomNames {
    public static final String RULE = "A room's name needs 1 to " + Limits.NAME_BYTES
            + " bytes of UTF-8, a visible character, and no control characters";

    /** Well within any file system's limit for one name, and short enough for Windows' limit for a path. */
    private static final int MAX_FILE_CHARACTERS = 100;

    private static final int KEPT_CHARACTERS = 32;
    private static final Pattern DEVICE = Pattern.compile("con|prn|aux|nul|(com|lpt)[0-9]");

    private RoomNames() {}

    /** One spelling for all names that look the same, or empty if the name is not allowed. */
    public static Optional<String> clean(String name) {
        return Texts.name(name).filter(cleaned -> name.codePoints().noneMatch(Character::isISOControl));
    }

    public static String quote(String name) {
        return "\"" + Texts.cut(Texts.message(name), Limits.NAME_BYTES) + "\"";
    }

    /**
     * A file name that no other room has. It is lower-case ASCII, so that no file system can fold two into one, and has
     * no dot or separator.
     */
    static String fileName(String name) {
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        boolean device = DEVICE.matcher(name).matches();
        StringBuilder out = new StringBuilder();
        for (byte b : bytes) {
            boolean plain = (b >= 'a' && b <= 'z') || (b >= '0' && b <= '9') || b == '_' || b == '-';
            if (plain && !(out.isEmpty() && (device || b == '-'))) {
                out.append((char) b);
            } else {
                out.append('%').append(HexFormat.of().toHexDigits(b));
            }
        }
        return out.length() <= MAX_FILE_CHARACTERS
                ? out.toString()
                : out.substring(0, KEPT_CHARACTERS) + "+" + digest(bytes);
    }

    /** The name that a file name stands for, unless it was cut. */
    static Optional<String> ofFileName(String fileName) {
        return fileName.matches("([a-z0-9_-]|%[0-9a-f]{2})+")
                ? Optional.of(URLDecoder.decode(fileName, StandardCharsets.UTF_8))
                : Optional.empty();
    }

    private static String digest(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }
}
