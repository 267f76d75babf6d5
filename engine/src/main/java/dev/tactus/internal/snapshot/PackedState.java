package dev.tactus.internal.snapshot;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.tactus.internal.wire.MalformedException;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;

/** A state as one LZ4 block, with its length and checksum. Packing and unpacking are slow work. */
public final class PackedState {
    /** Plain Java with bounds checks: the bytes come from a stranger, and no native library has to be unpacked. */
    private static final LZ4Factory LZ4 = LZ4Factory.safeInstance();

    /** One byte of LZ4 stands for at most this many. */
    private static final int MAX_RATIO = 255;

    private final byte[] bytes;
    private final int length;
    private final int stateBytes;
    private final long checksum;

    /** A state that somebody else packed into the first bytes of an array. */
    public PackedState(byte[] bytes, int length, int stateBytes, long checksum) {
        this.bytes = bytes;
        this.length = length;
        this.stateBytes = stateBytes;
        this.checksum = checksum;
    }

    /** Packs the first bytes of an array. */
    public static PackedState of(byte[] state, int length) {
        LZ4Compressor compressor = LZ4.fastCompressor();
        byte[] bytes = new byte[compressor.maxCompressedLength(length)];
        int packedLength = compressor.compress(state, 0, length, bytes, 0, bytes.length);
        return new PackedState(bytes, packedLength, length, checksumOf(state, length));
    }

    /** Whether a state of one length can pack to the other, checked before any memory is taken for either. */
    public static boolean isPlausible(int packedBytes, int stateBytes) {
        return packedBytes > 0
                && stateBytes > 0
                && stateBytes <= (long) packedBytes * MAX_RATIO
                && packedBytes <= (long) stateBytes + stateBytes / MAX_RATIO + 16;
    }

    /** The state, if it has the promised length and checksum. */
    public byte[] unpack() {
        byte[] state = new byte[stateBytes];
        try {
            int unpacked = LZ4.safeDecompressor().decompress(bytes, 0, length, state, 0, stateBytes);
            MalformedException.require(unpacked == stateBytes, "a snapshot of the wrong length");
        } catch (LZ4Exception | IndexOutOfBoundsException e) {
            throw new MalformedException("a snapshot that does not unpack");
        }
        MalformedException.require(checksumOf(state, stateBytes) == checksum, "a snapshot with the wrong checksum");
        return state;
    }

    /** The array that starts with the block. */
    public byte[] array() {
        return bytes;
    }

    /** The block's length. */
    public int length() {
        return length;
    }

    /** The state's length. */
    public int stateBytes() {
        return stateBytes;
    }

    /** The XXH3 of the state. */
    public long checksum() {
        return checksum;
    }

    private static long checksumOf(byte[] state, int length) {
        return Hashing.xxh3_64().hashBytesToLong(state, 0, length);
    }
}
