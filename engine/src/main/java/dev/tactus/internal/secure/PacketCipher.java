package dev.tactus.internal.secure;

import com.southernstorm.noise.protocol.CipherState;
import com.southernstorm.noise.protocol.CipherStatePair;
import dev.tactus.internal.platform.ChannelKey;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Seals and opens one link's packets with the JDK's AES-128-GCM, which uses the processor's instructions. The nonce is
 * the packet's number and its position in the channel, so neither can be changed on the way. The caller never seals one
 * number twice. The ciphers of one key exchange share state, so they stay on one thread.
 *
 * <p>The JDK allocates about a kilobyte for each packet.
 *
 * <p>A packet's nonce has 12 bytes: the low 48 bits of its number, and then those of its position, each little-endian.
 * The position alone would make a nonce unique, but an acknowledgement's bitmap needs consecutive numbers.
 *
 * <p>The handshake's own key for a direction seals no packet. It is used with two kinds of 64-bit nonce, which both
 * have the link's lane in their top 16 bits. The main link is lane 0.
 *
 * <ul>
 *   <li>With all other bits zero, it encrypts 16 zero bytes. The result is the AES key of that link and direction.
 *   <li>With bit 47 set and a value below it, it seals an empty message. The first 8 bytes of the result are that
 *       value's tag. The transport's values have the kind of frame in bits 44 to 46, and below those a challenge, or
 *       the frame's position divided by 32.
 * </ul>
 */
public final class PacketCipher implements ChannelKey {
    /** What sealing adds. */
    public static final int TAG_BYTES = 16;

    /** The highest lane. */
    public static final int MAX_LANE = 0xFFFE;

    private static final int KEY_BYTES = 16;
    private static final int NONCE_BYTES = 12;
    private static final int NUMBER_BITS = 48;

    /** Sets the exchange's nonces for tags apart from the one that makes a lane's key. */
    private static final long TAG_NONCE_BIT = 1L << VALUE_BITS;

    private final UnsafeBuffer nonce = new UnsafeBuffer(new byte[NONCE_BYTES]);
    private final UnsafeBuffer derived = new UnsafeBuffer(new byte[KEY_BYTES + TAG_BYTES]);
    private final CipherStatePair exchanged;
    private final long laneBits;
    private final SecretKey ownKey;
    private final SecretKey peerKey;

    // One for each key, since a cipher expands its key again whenever that changes.
    private final Cipher sealer = newCipher();
    private final Cipher opener = newCipher();

    PacketCipher(CipherStatePair exchanged, int lane) {
        this.exchanged = exchanged;
        laneBits = (long) lane << NUMBER_BITS;
        ownKey = laneKey(exchanged.getSender());
        peerKey = laneKey(exchanged.getReceiver());
    }

    /** A cipher with keys of its own, for a bulk link. Each lane is used once. */
    @Override
    public PacketCipher lane(int lane) {
        return new PacketCipher(exchanged, lane);
    }

    /** Encrypts the start of an array into another, and returns the length with the tag. */
    @Override
    public int seal(long number, long position, byte[] plain, int length, byte[] sealed, int offset) {
        try {
            sealer.init(Cipher.ENCRYPT_MODE, ownKey, nonce(number, position));
            return sealer.doFinal(plain, 0, length, sealed, offset);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Cannot seal a packet", e);
        }
    }

    /** Decrypts into the start of another array, and returns the length, or -1 if the packet is not authentic. */
    @Override
    public int open(long number, long position, byte[] sealed, int offset, int length, byte[] plain) {
        try {
            opener.init(Cipher.DECRYPT_MODE, peerKey, nonce(number, position));
            return opener.doFinal(sealed, offset, length, plain, 0);
        } catch (AEADBadTagException e) {
            return -1;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Cannot open a packet", e);
        }
    }

    @Override
    public long ownTag(long value) {
        return tag(exchanged.getSender(), value);
    }

    @Override
    public long peerTag(long value) {
        return tag(exchanged.getReceiver(), value);
    }

    /** The low 48 bits of each. */
    private GCMParameterSpec nonce(long number, long position) {
        nonce.putLong(0, (number & ((1L << NUMBER_BITS) - 1)) | (position << NUMBER_BITS), ByteOrder.LITTLE_ENDIAN);
        nonce.putInt(Long.BYTES, (int) (position >>> Short.SIZE), ByteOrder.LITTLE_ENDIAN);
        return new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce.byteArray());
    }

    /** Derives a key as Noise's own rekeying does: it is what the exchanged key makes of zeros. */
    private SecretKey laneKey(CipherState key) {
        sealZeros(key, laneBits, KEY_BYTES);
        return new SecretKeySpec(derived.byteArray(), 0, KEY_BYTES, "AES");
    }

    /** Seals an empty message with the value as its nonce. Repeating a nonce is safe, since the message is the same. */
    private long tag(CipherState key, long value) {
        sealZeros(key, laneBits | TAG_NONCE_BIT | value, 0);
        return derived.getLong(0, ByteOrder.LITTLE_ENDIAN);
    }

    private void sealZeros(CipherState key, long keyNonce, int length) {
        derived.setMemory(0, length, (byte) 0);
        key.setNonce(keyNonce);
        try {
            key.encryptWithAd(null, derived.byteArray(), 0, derived.byteArray(), 0, length);
        } catch (ShortBufferException e) {
            throw new IllegalStateException("No room for the tag", e);
        }
    }

    private static Cipher newCipher() {
        try {
            return Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has AES-GCM", e);
        }
    }
}
