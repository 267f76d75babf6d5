package dev.tactus.internal.state;

import dev.tactus.game.StateReader;

/** The engine's side of a {@link StateReader}. */
public interface FieldReader extends StateReader {
    /** Throws {@link IllegalStateException} unless everything has been read. */
    void finish();

    /** Reads into a part of an array of any primitive type. */
    void getArray(String name, Object into, int offset, int length);

    @Override
    default void getBytes(String name, byte[] into, int offset, int length) {
        getArray(name, into, offset, length);
    }

    @Override
    default void getInts(String name, int[] into, int offset, int length) {
        getArray(name, into, offset, length);
    }

    @Override
    default void getLongs(String name, long[] into, int offset, int length) {
        getArray(name, into, offset, length);
    }

    @Override
    default void getBooleans(String name, boolean[] into, int offset, int length) {
        getArray(name, into, offset, length);
    }

    @Override
    default void getShorts(String name, short[] into, int offset, int length) {
        getArray(name, into, offset, length);
    }

    @Override
    default void getChars(String name, char[] into, int offset, int length) {
        getArray(name, into, offset, length);
    }

    @Override
    default void getFloats(String name, float[] into, int offset, int length) {
        getArray(name, into, offset, length);
    }

    @Override
    default void getDoubles(String name, double[] into, int offset, int length) {
        getArray(name, into, offset, length);
    }
}
