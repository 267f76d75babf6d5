package dev.tactus.internal.state;

import dev.tactus.game.StateWriter;
import org.jspecify.annotations.Nullable;

/** The engine's side of a {@link StateWriter}, with the further kinds of field that generated state has. */
public abstract class FieldWriter implements StateWriter {
    /** The code of a choice that is null. */
    public static final int NO_CHOICE = -1;

    /** The label of a choice or reference that is null. No constant or class can have that name. */
    public static final String NULL_LABEL = "null";

    /** The name of a container's size in a layout. No Java field can have it. */
    public static final String SIZE = "#size";

    /** Generated state keeps its tables here from one save to the next, so that saving allocates nothing. */
    public @Nullable Object workspace;

    FieldWriter() {}

    /** Writes one of several alternatives, such as a constant. Snapshots keep the code, and files the label too. */
    public abstract void putChoice(String name, int code, String label);

    /** Writes the number of an entity. The label is only for people. */
    public abstract void putReference(String name, int code, String label);

    /** Writes the size of the container whose scope is open. */
    public void putSize(int code) {
        putInt(SIZE, code);
    }

    /** Writes a part of an array of any primitive type. */
    public abstract void putArray(String name, Object values, int offset, int length);

    @Override
    public final void putEnum(String name, @Nullable Enum<?> value) {
        if (value == null) {
            putChoice(name, NO_CHOICE, NULL_LABEL);
        } else {
            putChoice(name, value.ordinal(), value.name());
        }
    }

    @Override
    public void putBytes(String name, byte[] values, int offset, int length) {
        putArray(name, values, offset, length);
    }

    @Override
    public void putInts(String name, int[] values, int offset, int length) {
        putArray(name, values, offset, length);
    }

    @Override
    public void putLongs(String name, long[] values, int offset, int length) {
        putArray(name, values, offset, length);
    }

    @Override
    public final void putBooleans(String name, boolean[] values, int offset, int length) {
        putArray(name, values, offset, length);
    }

    @Override
    public final void putShorts(String name, short[] values, int offset, int length) {
        putArray(name, values, offset, length);
    }

    @Override
    public final void putChars(String name, char[] values, int offset, int length) {
        putArray(name, values, offset, length);
    }

    @Override
    public final void putFloats(String name, float[] values, int offset, int length) {
        putArray(name, values, offset, length);
    }

    @Override
    public final void putDoubles(String name, double[] values, int offset, int length) {
        putArray(name, values, offset, length);
    }
}
