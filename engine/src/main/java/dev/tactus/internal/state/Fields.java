package dev.tactus.internal.state;

import dev.tactus.game.StateWriter;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/** A copy of a state with the name of each field, for people to read. It keeps the first million fields. */
public final class Fields implements StateWriter {
    /**
     * One field.
     *
     * @param path its name within its scopes, such as {@code players[2].x}
     * @param value a Boolean, Integer, Long, Float, Double or String, or an array of byte, int or long
     */
    public record Field(String path, Object value) implements Serializable {
        /** Writes the value as it was written, with its path for a name. */
        public void writeTo(StateWriter out) {
            if (value instanceof Boolean flag) {
                out.putBoolean(path, flag);
            } else if (value instanceof Integer number) {
                out.putInt(path, number);
            } else if (value instanceof Long number) {
                out.putLong(path, number);
            } else if (value instanceof Float number) {
                out.putFloat(path, number);
            } else if (value instanceof Double number) {
                out.putDouble(path, number);
            } else if (value instanceof byte[] values) {
                out.putBytes(path, values, 0, values.length);
            } else if (value instanceof int[] values) {
                out.putInts(path, values, 0, values.length);
            } else if (value instanceof long[] values) {
                out.putLongs(path, values, 0, values.length);
            } else {
                out.putString(path, (String) value);
            }
        }
    }

    private static final int MAX_FIELDS = 1_000_000;

    private final List<Field> fields = new ArrayList<>();
    private final Deque<String> outer = new ArrayDeque<>();
    private String scope = "";
    private boolean whole = true;

    /** The fields in the order of writing. */
    public List<Field> list() {
        return fields;
    }

    /** Whether no field was left out. */
    public boolean isWhole() {
        return whole;
    }

    @Override
    public void begin(String name) {
        outer.push(scope);
        scope = scope + name + ".";
    }

    @Override
    public void begin(String name, int index) {
        begin(name + "[" + index + "]");
    }

    /** The other writers ignore scopes, so one that is closed too often must do no harm here either. */
    @Override
    public void end() {
        scope = outer.isEmpty() ? "" : outer.pop();
    }

    @Override
    public void putBoolean(String name, boolean value) {
        add(name, value);
    }

    @Override
    public void putInt(String name, int value) {
        add(name, value);
    }

    @Override
    public void putLong(String name, long value) {
        add(name, value);
    }

    @Override
    public void putFloat(String name, float value) {
        add(name, value);
    }

    @Override
    public void putDouble(String name, double value) {
        add(name, value);
    }

    @Override
    public void putString(String name, String value) {
        add(name, value);
    }

    @Override
    public void putBytes(String name, byte[] values, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, values.length);
        add(name, Arrays.copyOfRange(values, offset, offset + length));
    }

    @Override
    public void putInts(String name, int[] values, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, values.length);
        add(name, Arrays.copyOfRange(values, offset, offset + length));
    }

    @Override
    public void putLongs(String name, long[] values, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, values.length);
        add(name, Arrays.copyOfRange(values, offset, offset + length));
    }

    private void add(String name, Object value) {
        whole &= fields.size() < MAX_FIELDS;
        if (whole) {
            fields.add(new Field(scope + name, value));
        }
    }
}
