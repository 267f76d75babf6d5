package dev.tactus.internal.simulate;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * The format of a run's inputs: the author, the author's serial number, a flag that makes the game refuse the input,
 * and filler bytes that show any damage.
 */
final class TaggedPayload {
    static final int MIN_LENGTH = 9;

    private static final int AUTHOR = 0;
    private static final int SERIAL = 4;
    private static final int MUST_BE_REFUSED = 8;

    private TaggedPayload() {}

    static void write(MutableDirectBuffer into, int length, int author, int serial, boolean mustBeRefused) {
        into.putInt(AUTHOR, author);
        into.putInt(SERIAL, serial);
        into.putByte(MUST_BE_REFUSED, (byte) (mustBeRefused ? 1 : 0));
        for (int i = MIN_LENGTH; i < length; i++) {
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
    static boolean mustBeRefused(DirectBuffer payload) {
        return payload.getByte(MUST_BE_REFUSED) != 0;
    }

    static boolean isIntact(DirectBuffer payload) {
        int length = payload.capacity();
        boolean intact = length >= MIN_LENGTH;
        for (int i = MIN_LENGTH; intact && i < length; i++) {
            intact = payload.getByte(i) == filler(serial(payload), length, i);
        }
        return intact;
    }

    private static byte filler(int serial, int length, int index) {
        return (byte) (serial * 31 + length + index * 7 + (index >> 8));
    }
}
