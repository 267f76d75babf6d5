package dev.tactus.internal.message;

import java.util.Arrays;

/** The bytes of a message that is being written. */
final class MessageOutput {
    private byte[] bytes = new byte[32];
    private int size;

    /** Writes the low bytes of a number, little-endian. */
    void putFixed(long value, int width) {
        if (size + width > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * bytes.length);
        }
        for (int i = 0; i < width; i++) {
            bytes[size++] = (byte) (value >>> (Byte.SIZE * i));
        }
    }

    /** Writes a zigzag varint, in which a number near zero has one byte. */
    void putNumber(long value) {
        long rest = (value << 1) ^ (value >> 63);
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            putFixed(rest | 0x80, 1);
        }
        putFixed(rest, 1);
    }

    byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }
}
