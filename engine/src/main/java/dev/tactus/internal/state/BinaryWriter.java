package dev.tactus.internal.state;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the values of fields end to end, little-endian, without their names. A subclass says where they go. */
public abstract class BinaryWriter extends FieldWriter {
    static final VarHandle CHAR = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    byte[] bytes;
    int size;

    BinaryWriter(int capacity) {
        bytes = new byte[capacity];
    }

    /** Makes space for {@code wanted} more bytes, or at least for 1,024 of them. */
    abstract void makeSpace(long wanted);

    /** The array that is being filled. Any write may replace it. */
    public final byte[] array() {
        return bytes;
    }

    /**
     * Takes the space for several fields at once, which spares each its own check. Generated code then fills it with the
     * {@code set} methods.
     *
     * @param length up to 1,024 bytes
     * @return where the space begins in the {@link #array}
     */
    public final int claim(int length) {
        fit(length, 1);
        int start = size;
        size = start + length;
        return start;
    }

    /** Fills claimed space as {@link #putBoolean} would. */
    public final void setBoolean(byte[] array, int at, boolean value) {
        array[at] = (byte) (value ? 1 : 0);
    }

    /** Fills claimed space as {@link #putInt} would. */
    public final void setInt(byte[] array, int at, int value) {
        INT.set(array, at, value);
    }

    /** Fills claimed space as {@link #putLong} would. */
    public final void setLong(byte[] array, int at, long value) {
        LONG.set(array, at, value);
    }

    /** Fills claimed space as {@link #putFloat} would. */
    public final void setFloat(byte[] array, int at, float value) {
        setInt(array, at, Float.isNaN(value) ? bitsOf(value) : Float.floatToRawIntBits(value));
    }

    /** Fills claimed space as {@link #putDouble} would. */
    public final void setDouble(byte[] array, int at, double value) {
        setLong(array, at, Double.isNaN(value) ? bitsOf(value) : Double.doubleToRawLongBits(value));
    }

    /** Fills claimed space as {@link #putEnum} would. */
    public final void setEnum(byte[] array, int at, @Nullable Enum<?> value) {
        setInt(array, at, value == null ? NO_CHOICE : value.ordinal());
    }

    int bitsOf(float value) {
        return Float.floatToRawIntBits(value);
    }

    long bitsOf(double value) {
        return Double.doubleToRawLongBits(value);
    }

    @Override
    public final void begin(String name) {}

    @Override
    public final void begin(String name, int index) {}

    @Override
    public final void end() {}

    @Override
    public final void putBoolean(String name, boolean value) {
        fit(1, 1);
        bytes[size++] = (byte) (value ? 1 : 0);
    }

    @Override
    public final void putInt(String name, int value) {
        fit(1, Integer.BYTES);
        INT.set(bytes, size, value);
        size += Integer.BYTES;
    }

    @Override
    public final void putLong(String name, long value) {
        fit(1, Long.BYTES);
        LONG.set(bytes, size, value);
        size += Long.BYTES;
    }

    @Override
    public final void putFloat(String name, float value) {
        putInt(name, bitsOf(value));
    }

    @Override
    public final void putDouble(String name, double value) {
        putLong(name, bitsOf(value));
    }

    /** UTF-16 keeps every Java string exactly, and needs no copy. */
    @Override
    public final void putString(String name, String value) {
        putInt(name, value.length());
        for (int i = 0; i < value.length(); i++) {
            putTwoBytes(value.charAt(i));
        }
    }

    @Override
    public final void putChoice(String name, int code, String label) {
        putInt(name, code);
    }

    @Override
    public final void putReference(String name, int code, String label) {
        putInt(name, code);
    }

    @Override
    public final void putArray(String name, Object values, int offset, int length) {
        if (values instanceof byte[] array) {
            putBytes(name, array, offset, length);
        } else if (values instanceof int[] array) {
            putInts(name, array, offset, length);
        } else if (values instanceof long[] array) {
            putLongs(name, array, offset, length);
        } else {
            Objects.checkFromIndexSize(offset, length, Array.getLength(values));
            for (int i = offset; i < offset + length; i++) {
                putElement(name, values, i);
            }
        }
    }

    private void putElement(String name, Object values, int index) {
        if (values instanceof float[] array) {
            putFloat(name, array[index]);
        } else if (values instanceof double[] array) {
            putDouble(name, array[index]);
        } else if (values instanceof short[] array) {
            putTwoBytes((char) array[index]);
        } else if (values instanceof char[] array) {
            putTwoBytes(array[index]);
        } else {
            putBoolean(name, ((boolean[]) values)[index]);
        }
    }

    private void putTwoBytes(char value) {
        fit(1, Character.BYTES);
        CHAR.set(bytes, size, value);
        size += Character.BYTES;
    }

    @Override
    public final void putBytes(String name, byte[] values, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, values.length);
        for (int done = 0; done < length; ) {
            int count = fit(length - done, 1);
            System.arraycopy(values, offset + done, bytes, size, count);
            size += count;
            done += count;
        }
    }

    @Override
    public final void putInts(String name, int[] values, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, values.length);
        for (int done = 0; done < length; ) {
            int count = fit(length - done, Integer.BYTES);
            byte[] target = bytes;
            int start = size;
            for (int i = 0; i < count; i++) {
                INT.set(target, start + i * Integer.BYTES, values[offset + done + i]);
            }
            size += count * Integer.BYTES;
            done += count;
        }
    }

    @Override
    public final void putLongs(String name, long[] values, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, values.length);
        for (int done = 0; done < length; ) {
            int count = fit(length - done, Long.BYTES);
            byte[] target = bytes;
            int start = size;
            for (int i = 0; i < count; i++) {
                LONG.set(target, start + i * Long.BYTES, values[offset + done + i]);
            }
            size += count * Long.BYTES;
            done += count;
        }
    }

    /** How many of so many values fit now: at least one. */
    private int fit(int count, int width) {
        if (bytes.length - size >= (long) count * width) {
            return count;
        }
        makeSpace((long) count * width);
        return Math.min(count, (bytes.length - size) / width);
    }
}
