package dev.tactus.internal.platform;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of datagram that share a socket with the channels, and the header that tells them apart. It is Aeron's frame
 * header with the extension type, in little-endian order:
 *
 * <pre>
 * 0  int32   the length of the whole datagram
 * 4  uint8   Aeron's version, 0
 * 5  uint8   the kind, in place of Aeron's flags
 * 6  uint16  0xFFFF
 * </pre>
 */
public enum ExtensionFrame {
    /** To or from a relay. */
    RELAY(1),
    /** A status query, discovery, or the answer to either. */
    QUERY(2),
    /** The search for a direct path between a host and its guest. */
    PATH(3);

    /** The length of the header, and so where the message starts. */
    public static final int HEADER_BYTES = 8;

    /** The largest datagram, with the header. */
    public static final int MAX_BYTES = 1200;

    private static final int VERSION = 4;
    private static final int KIND = 5;
    private static final int TYPE = 6;
    private static final short EXTENSION = (short) 0xFFFF;
    private static final ExtensionFrame[] ALL = values();

    private final byte code;

    ExtensionFrame(int code) {
        this.code = (byte) code;
    }

    /** The kind of a datagram, or null if it is a channel's frame or malformed. */
    public static @Nullable ExtensionFrame of(DirectBuffer datagram, int offset, int length) {
        if (length < HEADER_BYTES
                || length > MAX_BYTES
                || datagram.getShort(offset + TYPE, LITTLE_ENDIAN) != EXTENSION
                || datagram.getByte(offset + VERSION) != 0
                || datagram.getInt(offset, LITTLE_ENDIAN) != length) {
            return null;
        }
        for (ExtensionFrame kind : ALL) {
            if (kind.code == datagram.getByte(offset + KIND)) {
                return kind;
            }
        }
        return null;
    }

    /** Writes the header of a datagram that has this length, header included, and returns that length. */
    public int writeHeader(MutableDirectBuffer datagram, int offset, int length) {
        datagram.putInt(offset, length, LITTLE_ENDIAN);
        datagram.putByte(offset + VERSION, (byte) 0);
        datagram.putByte(offset + KIND, code);
        datagram.putShort(offset + TYPE, EXTENSION, LITTLE_ENDIAN);
        return length;
    }
}
