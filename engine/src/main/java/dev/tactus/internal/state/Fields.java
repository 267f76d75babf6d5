package dev.tactus.internal.state;

import dev.tactus.game.StateWriter;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/** A copy of a state with the name of each field, for people to read. It keeps the first million fields. */
public final class Fields extends FieldWriter {
    /**
     * One field.
     *
     * @param path its name within its scopes, such as {@code players[2].x}
     * @param value a Boolean, Integer, Long, Float, Double, String or {@link Label}, or an array of primitives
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
            } else if (value instanceof Label label) {
                out.putInt(path, label.code());
            } else if (value instanceof String text) {
                out.putString(path, text);
            } else {
                ((FieldWriter) out).putArray(path, value, 0, Array.getLength(value));
            }
        }

        /** Whether it holds nothing but zero, false, null or empty text. */
        public boolean isBlank() {
            if (value.getClass().isArray()) {
                return Objects.deepEquals(value, blankLike(value, Array.getLength(value)));
            } else if (value instanceof Label label) {
                return label.text().equals(NULL_LABEL);
            }
            return value instanceof Number number ? number.doubleValue() == 0 : value.equals(false) || value.equals("");
        }
    }

    /** The value of a choice or a reference: its code in a snapshot, and what that stands for. */
    public record Label(int code, String text) implements Serializable {
        @Override
        public String toString() {
            return text;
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

    /** The path of a name in the open scope. The empty name stands for that scope itself. */
    public String pathOf(String name) {
        return scope.isEmpty() || name.isEmpty() ? scope + name : scope + "." + name;
    }

    @Override
    public void begin(String name) {
        outer.push(scope);
        scope = pathOf(name);
    }

    @Override
    public void begin(String name, int index) {
        outer.push(scope);
        scope = pathOf(name) + "[" + index + "]";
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
    public void putChoice(String name, int code, String label) {
        add(name, new Label(code, label));
    }

    @Override
    public void putReference(String name, int code, String label) {
        add(name, new Label(code, label));
    }

    @Override
    public void putSize(int code) {
        add("size", code);
    }

    @Override
    public void putArray(String name, Object values, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, Array.getLength(values));
        Object copy = blankLike(values, length);
        System.arraycopy(values, offset, copy, 0, length);
        add(name, copy);
    }

    private static Object blankLike(Object array, int length) {
        return Array.newInstance(array.getClass().getComponentType(), length);
    }

    private void add(String name, Object value) {
        whole &= fields.size() < MAX_FIELDS;
        if (whole) {
            fields.add(new Field(pathOf(name), value));
        }
    }
}
