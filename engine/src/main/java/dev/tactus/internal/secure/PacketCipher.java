package dev.tactus.internal.secure;

import com.southernstorm.noise.protocol.CipherStatePair;
import javax.crypto.BadPaddingException;
import javax.crypto.ShortBufferException;

/**
 * ChaCha20-Poly1305 in place, with the lane and the packet number as the nonce. The caller never seals one number
 * twice. The ciphers of one key exchange share state, so they stay on one thread.
 */
public final class PacketCipher {
    /** What sealing adds. */
    public static final int TAG_BYTES = 16;

    /** The highest lane. */
    public static final int MAX_LANE = 0xFFFE;

    private static final int NUMBER_BITS = 48;

    private final CipherStatePair keys;
    private final long laneBits;

    PacketCipher(CipherStatePair keys, int lane) {
        this.keys = keys;
        this.laneBits = (long) lane << NUMBER_BITS;
    }

    /** The same keys with nonces of their own, for a bulk link. Each lane is used once. */
    public PacketCipher lane(int lane) {
        return new PacketCipher(keys, lane);
    }

    /** Encrypts, and returns the length with the tag. */
    public int seal(long number, byte[] bytes, int offset, int length) {
        keys.getSender().setNonce(laneBits | number);
        try {
            return keys.getSender().encryptWithAd(null, bytes, offset, bytes, offset, length);
        } catch (ShortBufferException e) {
            throw new IllegalStateException("No room for the tag", e);
        }
    }

    /** Decrypts, and returns the length without the tag, or -1 if the packet is not authentic. */
    public int open(long number, byte[] bytes, int offset, int length) {
        keys.getReceiver().setNonce(laneBits | number);
        try {
            return keys.getReceiver().decryptWithAd(null, bytes, offset, bytes, offset, length);
        } catch (BadPaddingException | ShortBufferException e) {
            return -1;
        }
    }
}
