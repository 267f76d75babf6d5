package dev.tactus.internal.message;

import org.agrona.DirectBuffer;

/** Reads what a {@link MessageOutput} wrote. Anything else throws {@link IllegalArgumentException}. */
final class MessageInput {
    private final DirectBuffer bytes;
    private final boolean mayEndEarly;
    private int position;

    /** With {@code mayEndEarly}, the bytes may be from before the message gained its last components. */
    MessageInput(DirectBuffer bytes, boolean mayEndEarly) {
        this.bytes = bytes;
        this.mayEndEarly = mayEndEarly;
    }

    int remaining() {
        return bytes.capacity() - position;
    }

    boolean hasEndedEarly() {
        return mayEndEarly && remaining() == 0;
    }

    long getFixed(int width) {
        if (width > remaining()) {
            throw new IllegalArgumentException("it is cut short");
        }
        long value = 0;
        for (int i = 0; i < width; i++) {
            value |= (bytes.getByte(position++) & 0xFFL) << (Byte.SIZE * i);
        }
        return value;
    }

    long getNumber(long min, long max) {
        long zigzag = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            long next = getFixed(1);
            zigzag |= (next & 0x7F) << shift;
            long value = (zigzag >>> 1) ^ -(zigzag & 1);
            if (next < 0x80) {
                if (value >= min && value <= max) {
                    return value;
                }
                break;
            }
        }
        throw new IllegalArgumentException("it has a number that is not from " + min + " to " + max);
    }

    /** A count of things that each have a byte at least. */
    int getCount() {
        return (int) getNumber(0, remaining() - 1L);
    }
}
