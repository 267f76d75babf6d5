package dev.tactus.internal.secure;

import dev.tactus.internal.wire.MalformedException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.function.Consumer;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Encrypts a secret that a server sends, under a key that its client chose. The link is encrypted already, but a trace
 * keeps the server's messages in clear, and can erase only the client's.
 */
public final class KeyWrap {
    /** The length of a key. */
    public static final int KEY_BYTES = 16;

    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    private KeyWrap() {}

    /** A random nonce, and the secret in AES-GCM. */
    public static byte[] wrap(byte[] key, byte[] secret, Consumer<byte[]> random) {
        byte[] nonce = new byte[NONCE_BYTES];
        random.accept(nonce);
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, key, nonce).doFinal(secret);
            return ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                    .put(nonce)
                    .put(sealed)
                    .array();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has AES-GCM", e);
        }
    }

    /** The secret, or a {@link MalformedException}. */
    public static byte[] unwrap(byte[] key, byte[] wrapped) {
        MalformedException.require(wrapped.length >= NONCE_BYTES + TAG_BITS / Byte.SIZE, "a secret that is cut short");
        try {
            return cipher(Cipher.DECRYPT_MODE, key, wrapped)
                    .doFinal(wrapped, NONCE_BYTES, wrapped.length - NONCE_BYTES);
        } catch (GeneralSecurityException e) {
            throw new MalformedException("a secret under another key");
        }
    }

    private static Cipher cipher(int mode, byte[] key, byte[] startsWithNonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(
                mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(TAG_BITS, startsWithNonce, 0, NONCE_BYTES));
        return cipher;
    }
}
