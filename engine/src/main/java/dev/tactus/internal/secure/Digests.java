package dev.tactus.internal.secure;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** SHA-256. */
public final class Digests {
    private Digests() {}

    /** The digest of some values as text. Each follows its length, so no two lists give the same input. */
    public static byte[] ofValues(Object... values) {
        StringBuilder text = new StringBuilder();
        for (Object value : values) {
            text.append(value.toString().length()).append(':').append(value);
        }
        return of(text.toString().getBytes(StandardCharsets.UTF_8));
    }

    static byte[] of(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
