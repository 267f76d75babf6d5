package dev.tactus.game;

/**
 * Gives back what a {@link StateWriter} took, in the same order and under the same names. Reading past the end throws
 * {@link IllegalStateException}, and so does returning from {@link Simulation#load} with fields unread. A range outside
 * its array throws {@link IndexOutOfBoundsException}.
 *
 * <p>Saves and replays know each field's name and type, and are refused at the first that differs. An array may be read
 * with more values than were saved: the rest stay as they are.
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
    int getInt(String name);

    /** Reads one field. */
    long getLong(String name);

    /** Reads one field. */
    float getFloat(String name);

    /** Reads one field. */
    double getDouble(String name);

    /** Reads one field. */
    String getString(String name);

    /** Reads {@code length} values into an array. */
    void getBytes(String name, byte[] into, int offset, int length);

    /** As {@link #getBytes}. */
    void getInts(String name, int[] into, int offset, int length);

    /** As {@link #getBytes}. */
    void getLongs(String name, long[] into, int offset, int length);
}
