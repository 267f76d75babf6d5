package dev.tactus.game;

import org.jspecify.annotations.Nullable;

/**
 * Gives back what a {@link StateWriter} took, in the same order and under the same names. Reading past the end throws
 * {@link IllegalStateException}, and so does returning from {@link Simulation#load} with fields unread. A range outside
 * its array throws {@link IndexOutOfBoundsException}.
 *
 * <p>Saves and replays know each field's name and type, and are refused at the first that differs. An array may be read
 * with more values than were saved: the rest stay as they are. When {@code max-seats} grows, only arrays with one value
 * for each seat may grow.
 *
 * <p>It is valid during the call that received it, on that thread. Only the engine implements it.
 */
public interface StateReader {
    /**
     * The {@link Game#version} that wrote this state. Only a save can be of an earlier one, which the game migrates.
     */
    int version();

    /** Enters the scope that {@link StateWriter#begin(String)} opened. */
    void begin(String name);

    /** Enters the scope that {@link StateWriter#begin(String, int)} opened. */
    void begin(String name, int index);

    /** Leaves the innermost scope. */
    void end();

    /** Reads one field. */
    boolean getBoolean(String name);

    /** Reads one field. */
    default byte getByte(String name) {
        return (byte) getInt(name, Byte.MIN_VALUE, Byte.MAX_VALUE);
    }

    /** Reads one field. */
    default short getShort(String name) {
        return (short) getInt(name, Short.MIN_VALUE, Short.MAX_VALUE);
    }

    /** Reads one field. */
    default char getChar(String name) {
        return (char) getInt(name, Character.MIN_VALUE, Character.MAX_VALUE);
    }

    /** Reads one field. */
    int getInt(String name);

    /**
     * Reads a count or an index, which a hostile server or a damaged file must not be free to choose.
     *
     * @throws IllegalStateException unless it is from {@code min} to {@code max}
     */
    default int getInt(String name, int min, int max) {
        int value = getInt(name);
        if (value < min || value > max) {
            throw new IllegalStateException(
                    "The saved field \"" + name + "\" must be from " + min + " to " + max + ", not " + value);
        }
        return value;
    }

    /** Reads one field. */
    long getLong(String name);

    /** Reads one field. */
    float getFloat(String name);

    /** Reads one field. */
    double getDouble(String name);

    /** Reads one field. */
    String getString(String name);

    /**
     * Reads a constant, or null if that was written.
     *
     * @throws IllegalStateException if the enum has no such constant
     */
    <E extends Enum<E>> @Nullable E getEnum(String name, Class<E> type);

    /** Reads {@code length} values into an array. */
    void getBytes(String name, byte[] into, int offset, int length);

    /** As {@link #getBytes}. */
    void getInts(String name, int[] into, int offset, int length);

    /** As {@link #getBytes}. */
    void getLongs(String name, long[] into, int offset, int length);

    /** As {@link #getBytes}. */
    void getBooleans(String name, boolean[] into, int offset, int length);

    /** As {@link #getBytes}. */
    void getShorts(String name, short[] into, int offset, int length);

    /** As {@link #getBytes}. */
    void getChars(String name, char[] into, int offset, int length);

    /** As {@link #getBytes}. */
    void getFloats(String name, float[] into, int offset, int length);

    /** As {@link #getBytes}. */
    void getDoubles(String name, double[] into, int offset, int length);
}
