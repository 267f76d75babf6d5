package dev.tactus.internal.file;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.internal.filecodec.BundlesDecoder;
import dev.tactus.internal.filecodec.CheckpointDecoder;
import dev.tactus.internal.filecodec.KeyframeDecoder;
import dev.tactus.internal.filecodec.LayoutDecoder;
import dev.tactus.internal.filecodec.MessageHeaderDecoder;
import dev.tactus.internal.snapshot.PackedState;
import dev.tactus.internal.wire.MalformedException;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;

/** Unpacks the block at the end of a record. Each method throws {@link MalformedException} if that is impossible. */
public final class Blocks {
    private Blocks() {}

    /** The bytes in a {@code Layout}. */
    public static byte[] layout(DirectBuffer record) {
        return decode(() -> {
            LayoutDecoder in = new LayoutDecoder().wrapAndApplyHeader(record, 0, new MessageHeaderDecoder());
            return unpack(record, in.limit(), in.unpackedBytes(), in.checksum(), FileFormat.MAX_STATE_BYTES);
        });
    }

    /** The bytes in a {@code Checkpoint}. */
    public static byte[] checkpoint(DirectBuffer record) {
        return decode(() -> {
            CheckpointDecoder in = new CheckpointDecoder().wrapAndApplyHeader(record, 0, new MessageHeaderDecoder());
            return unpack(record, in.limit(), in.unpackedBytes(), in.checksum(), FileFormat.MAX_STATE_BYTES);
        });
    }

    /** The bytes in a {@code Keyframe}. */
    public static byte[] values(DirectBuffer record) {
        return decode(() -> {
            KeyframeDecoder in = new KeyframeDecoder().wrapAndApplyHeader(record, 0, new MessageHeaderDecoder());
            return unpack(record, in.limit(), in.unpackedBytes(), in.checksum(), FileFormat.MAX_STATE_BYTES);
        });
    }

    /** The bytes in a {@code Bundles}. */
    public static byte[] bundles(DirectBuffer record) {
        return decode(() -> {
            BundlesDecoder in = new BundlesDecoder().wrapAndApplyHeader(record, 0, new MessageHeaderDecoder());
            return unpack(record, in.limit(), in.unpackedBytes(), in.checksum(), FileFormat.MAX_BUNDLES_BYTES);
        });
    }

    private static byte[] unpack(DirectBuffer record, int offset, int unpackedBytes, long checksum, int limit) {
        int length = record.getInt(offset, KeyframeDecoder.BYTE_ORDER);
        require(
                length <= record.capacity() && unpackedBytes <= limit && PackedState.isPlausible(length, unpackedBytes),
                "a block of impossible size");
        byte[] block = new byte[length];
        record.getBytes(offset + Integer.BYTES, block);
        return new PackedState(block, length, unpackedBytes, checksum).unpack();
    }

    private static byte[] decode(Supplier<byte[]> decoder) {
        try {
            return decoder.get();
        } catch (IndexOutOfBoundsException e) {
            throw new MalformedException(MalformedException.describe(e));
        }
    }
}
