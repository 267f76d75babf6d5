package dev.tactus.internal.message;

import org.agrona.DirectBuffer;

/**
 * Short payloads that one thread has lately found valid. Only a record's constructor can say that, and running it
 * allocates, but players send the same few inputs again and again. This itself allocates nothing once it is made.
 */
final class ValidPayloads {
    private static final int MAX_BYTES = 31;
    private static final int SLOT_BYTES = MAX_BYTES + 1;

    /** Each slot has a length, which is 0 if it is unused, and then the bytes. */
    private final byte[] slots = new byte[MessageCodec.CACHED * SLOT_BYTES];

    boolean contains(DirectBuffer payload) {
        int length = payload.capacity();
        if (length == 0 || length > MAX_BYTES) {
            return false;
        }
        int start = MessageCodec.slotOf(payload) * SLOT_BYTES;
        boolean same = slots[start] == length;
        for (int i = 0; i < length && same; i++) {
            same = slots[start + 1 + i] == payload.getByte(i);
        }
        return same;
    }

    void add(DirectBuffer payload) {
        int length = payload.capacity();
        if (length <= MAX_BYTES) {
            int start = MessageCodec.slotOf(payload) * SLOT_BYTES;
            slots[start] = (byte) length;
            payload.getBytes(0, slots, start + 1, length);
        }
    }
}
