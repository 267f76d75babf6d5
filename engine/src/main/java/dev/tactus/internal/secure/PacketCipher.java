package dev.tactus.internal.secure;

import com.southernstorm.noise.protocol.CipherState;
import com.southernstorm.noise.protocol.CipherStatePair;
import dev.tactus.internal.platform.ChannelKey;
import java.nio.ByteOrder;
import javax.crypto.BadPaddingException;
import javax.crypto.ShortBufferException;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * ChaCha20-Poly1305 in place, with the lane and the packet number as the nonce, and the packet's position in its
 * channel as associated data. The caller never seals one number twice. The ciphers of one key exchange share state, so
 * they stay on one thread.
 */
public final class PacketCipher implements ChannelKey {
    /** What sealing adds. */
    public static final int TAG_BYTES = 16;

    /** The highest lane. */
    public static final int MAX_LANE = 0xFFFE;

    private static final int NUMBER_BITS = 48;

    /** Sets the nonces of a channel's tags apart from those of packets, whose numbers never get this high. */
    private static final long TAG_NONCE_BIT = 1L << VALUE_BITS;

    private final UnsafeBuffer associated = new UnsafeBuffer(new byte[Long.BYTES]);
    private final UnsafeBuffer tag = new UnsafeBuffer(new byte[TAG_BYTES]);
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
    public int seal(long number, long position, byte[] bytes, int offset, int length) {
        keys.getSender().setNonce(laneBits | number);
        try {
            return keys.getSender().encryptWithAd(associate(position), bytes, offset, bytes, offset, length);
        } catch (ShortBufferException e) {
            throw new IllegalStateException("No room for the tag", e);
        }
    }

    /** Decrypts, and returns the length without the tag, or -1 if the packet is not authentic. */
    public int open(long number, long position, byte[] bytes, int offset, int length) {
        keys.getReceiver().setNonce(laneBits | number);
        try {
            return keys.getReceiver().decryptWithAd(associate(position), bytes, offset, bytes, offset, length);
        } catch (BadPaddingException | ShortBufferException e) {
            return -1;
        }
    }

    @Override
    public long ownTag(long value) {
        return tag(keys.getSender(), value);
    }

    @Override
    public long peerTag(long value) {
        return tag(keys.getReceiver(), value);
    }

    /** Seals an empty message with the value as its nonce. Repeating a nonce is safe, since the message is the same. */
    private long tag(CipherState key, long value) {
        key.setNonce(laneBits | TAG_NONCE_BIT | value);
        try {
            key.encryptWithAd(null, tag.byteArray(), 0, tag.byteArray(), 0, 0);
        } catch (ShortBufferException e) {
            throw new IllegalStateException("No room for the tag", e);
        }
        return tag.getLong(0, ByteOrder.LITTLE_ENDIAN);
    }

    private byte[] associate(long position) {
        associated.putLong(0, position, ByteOrder.LITTLE_ENDIAN);
        return associated.byteArray();
    }
}
