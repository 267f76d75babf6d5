package dev.tactus.game;

import org.jspecify.annotations.Nullable;

/**
 * Takes a simulation's state as named fields. Snapshots and hashes keep only the values, in order, and files keep the
 * names and types too. Floating-point values are kept bit for bit, and every NaN hashes alike.
 *
 * <p>It is valid during the call that received it, on that thread, and keeps no array that it is given. A range outside
 * its array throws {@link IndexOutOfBoundsException}. Let any exception pass, since that is how the engine stops a
 * state that has grown too large. Only the engine implements it.
 */
public interface StateWriter {
    /** Opens a scope such as {@code world}, until the matching {@link #end}. */
    void begin(String name);

    /** Opens a scope such as {@code players[2]}, until the matching {@link #end}. */
    void begin(String name, int index);

    /** Closes the innermost scope. */
    void end();

    /** Writes one field. */
    void putBoolean(String name, boolean value);

    /** Writes one field, which is stored as an {@code int}. */
    default void putByte(String name, byte value) {
        putInt(name, value);
    }

    /** Writes one field, which is stored as an {@code int}. */
    default void putShort(String name, short value) {
        putInt(name, value);
    }

    /** Writes one field, which is stored as an {@code int}. */
    default void putChar(String name, char value) {
        putInt(name, value);
    }

    /** Writes one field. */
    void putInt(String name, int value);

    /** Writes one field. */
    void putLong(String name, long value);

    /** Writes one field. */
    void putFloat(String name, float value);

    /** Writes one field. */
    void putDouble(String name, double value);

    /** Writes one field, with its length. */
    void putString(String name, String value);

    /** Writes a constant, or null. Files keep its name, so a later version of the game may reorder its constants. */
    void putEnum(String name, @Nullable Enum<?> value);

    /** Writes {@code length} values. A snapshot does not store the length: if it varies, put it in a field before. */
    void putBytes(String name, byte[] values, int offset, int length);

    /** As {@link #putBytes}. */
    void putInts(String name, int[] values, int offset, int length);

    /** As {@link #putBytes}. */
    void putLongs(String name, long[] values, int offset, int length);

    /** As {@link #putBytes}. */
    void putBooleans(String name, boolean[] values, int offset, int length);

    /** As {@link #putBytes}. */
    void putShorts(String name, short[] values, int offset, int length);

    /** As {@link #putBytes}. */
    void putChars(String name, char[] values, int offset, int length);

    /** As {@link #putBytes}. */
    void putFloats(String name, float[] values, int offset, int length);

    /** As {@link #putBytes}. */
    void putDoubles(String name, double[] values, int offset, int length);
}
