package dev.tactus.internal.simulate;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** The inputs of a trial. Each names its author and its place among that author's inputs, and can be checked whole. */
final class Payload {
    static final int SHORTEST = 9;

    private static final int AUTHOR = 0;
    private static final int SERIAL = 4;
    private static final int UNWANTED = 8;

    private Payload() {}

    static void write(MutableDirectBuffer into, int length, int author, int serial, boolean unwanted) {
        into.putInt(AUTHOR, author);
        into.putInt(SERIAL, serial);
        into.putByte(UNWANTED, (byte) (unwanted ? 1 : 0));
        for (int i = SHORTEST; i < length; i++) {
            into.putByte(i, filler(serial, length, i));
        }
    }

    static int author(DirectBuffer payload) {
        return payload.getInt(AUTHOR);
    }

    static int serial(DirectBuffer payload) {
        return payload.getInt(SERIAL);
    }

    /** Whether the game refuses it. */
    static boolean isUnwanted(DirectBuffer payload) {
        return payload.getByte(UNWANTED) != 0;
    }

    static boolean isIntact(DirectBuffer payload) {
        int length = payload.capacity();
        boolean intact = length >= SHORTEST;
        for (int i = SHORTEST; intact && i < length; i++) {
            intact = payload.getByte(i) == filler(serial(payload), length, i);
        }
        return intact;
    }

    private static byte filler(int serial, int length, int index) {
        return (byte) (serial * 31 + length + index * 7 + (index >> 8));
    }
}
