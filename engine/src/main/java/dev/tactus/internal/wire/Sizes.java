package dev.tactus.internal.wire;

import dev.tactus.game.Limits;
import java.nio.charset.StandardCharsets;

/** Checks what a caller hands in against a limit. */
public final class Sizes {
    private Sizes() {}

    /** Throws unless {@code length} is within the limit. */
    public static void check(String what, int length, int limit) {
        if (length < 0 || length > limit) {
            throw new IllegalArgumentException(what + " can have at most " + limit + " bytes, not " + length);
        }
    }

    /** A copy of bytes that are within the limit. */
    public static byte[] copy(String what, byte[] bytes, int limit) {
        check(what, bytes.length, limit);
        return bytes.clone();
    }

    /** The name of a room or game, if it is neither empty nor too long. */
    public static String name(String what, String name) {
        if (name.isEmpty()) {
            throw new IllegalArgumentException(what + " cannot be empty");
        }
        check(what, name.getBytes(StandardCharsets.UTF_8).length, Limits.NAME_BYTES);
        return name;
    }
}
