package dev.tactus.internal.state;

import java.lang.reflect.Array;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link StateBytes} wrote. */
public final class BinaryReader implements FieldReader {
    private final int version;
    private byte[] bytes;
    private int length;
    private int position;

    /** Reads the first bytes of an array, which this version of the game wrote. */
    public BinaryReader(byte[] bytes, int length, int version) {
        this.version = version;
        this.bytes = bytes;
        this.length = length;
    }

    /** Starts again, on another state. */
    public void reset(StateBytes state) {
        bytes = state.array();
        length = state.size();
        position = 0;
    }

    /** How many bytes are unread. */
    public int remaining() {
        return length - position;
    }

    @Override
    public void finish() {
        if (position != length) {
            throw new IllegalStateException(
                    "load() left " + (length - position) + " bytes unread: it must read all that save() writes");
        }
    }

    @Override
    public int version() {
        return version;
    }

    @Override
    public void begin(String name) {}

    @Override
    public void begin(String name, int index) {}

    @Override
    public void end() {}

    @Override
    public boolean getBoolean(String name) {
        return bytes[take(name, 1, 1)] != 0;
    }

    @Override
    public int getInt(String name) {
        return (int) BinaryWriter.INT.get(bytes, take(name, 1, Integer.BYTES));
    }

    @Override
    public long getLong(String name) {
        return (long) BinaryWriter.LONG.get(bytes, take(name, 1, Long.BYTES));
    }

    @Override
    public float getFloat(String name) {
        return Float.intBitsToFloat(getInt(name));
    }

    @Override
    public double getDouble(String name) {
        return Double.longBitsToDouble(getLong(name));
    }

    @Override
    public String getString(String name) {
        int count = getInt(name);
        int start = take(name, count, Character.BYTES);
        char[] chars = new char[count];
        for (int i = 0; i < count; i++) {
            chars[i] = (char) BinaryWriter.CHAR.get(bytes, start + i * Character.BYTES);
        }
        return new String(chars);
    }

    @Override
    public void getBytes(String name, byte[] into, int offset, int count) {
        System.arraycopy(bytes, take(name, count, 1), into, offset, count);
    }

    @Override
    public void getInts(String name, int[] into, int offset, int count) {
        Objects.checkFromIndexSize(offset, count, into.length);
        int start = take(name, count, Integer.BYTES);
        for (int i = 0; i < count; i++) {
            into[offset + i] = (int) BinaryWriter.INT.get(bytes, start + i * Integer.BYTES);
        }
    }

    @Override
    public void getLongs(String name, long[] into, int offset, int count) {
        Objects.checkFromIndexSize(offset, count, into.length);
        int start = take(name, count, Long.BYTES);
        for (int i = 0; i < count; i++) {
            into[offset + i] = (long) BinaryWriter.LONG.get(bytes, start + i * Long.BYTES);
        }
    }

    @Override
    public <E extends Enum<E>> @Nullable E getEnum(String name, Class<E> type) {
        Enum<?>[] constants = EnumConstants.of(type);
        int code = getInt(name, FieldWriter.NO_CHOICE, constants.length - 1);
        return code == FieldWriter.NO_CHOICE ? null : type.cast(constants[code]);
    }

    @Override
    public void getArray(String name, Object into, int offset, int count) {
        if (into instanceof byte[] array) {
            getBytes(name, array, offset, count);
        } else if (into instanceof int[] array) {
            getInts(name, array, offset, count);
        } else if (into instanceof long[] array) {
            getLongs(name, array, offset, count);
        } else {
            Objects.checkFromIndexSize(offset, count, Array.getLength(into));
            for (int i = offset; i < offset + count; i++) {
                getElement(name, into, i);
            }
        }
    }

    private void getElement(String name, Object into, int index) {
        if (into instanceof float[] array) {
            array[index] = getFloat(name);
        } else if (into instanceof double[] array) {
            array[index] = getDouble(name);
        } else if (into instanceof short[] array) {
            array[index] = (short) getTwoBytes(name);
        } else if (into instanceof char[] array) {
            array[index] = getTwoBytes(name);
        } else {
            ((boolean[]) into)[index] = getBoolean(name);
        }
    }

    private char getTwoBytes(String name) {
        return (char) BinaryWriter.CHAR.get(bytes, take(name, 1, Character.BYTES));
    }

    /** A second reader at the same place. */
    public BinaryReader copy() {
        BinaryReader copy = new BinaryReader(bytes, length, version);
        copy.position = position;
        return copy;
    }

    /** Passes over so many values. */
    void skip(String name, int count, int width) {
        take(name, count, width);
    }

    private int take(String name, int count, int width) {
        if (count < 0 || (long) count * width > length - position) {
            throw new IllegalStateException(
                    "The saved state ends before the field \"" + name + "\": load() must read just what save() writes");
        }
        int start = position;
        position += count * width;
        return start;
    }
}
