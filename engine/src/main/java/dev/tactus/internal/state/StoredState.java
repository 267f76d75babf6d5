package dev.tactus.internal.state;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.agrona.collections.Object2IntHashMap;

/**
 * A state as files hold it: its values, and its layout, which is the name and type of each field and the length of each
 * array. A game that reads other fields than were saved is then refused, where it would get wrong values.
 */
public final class StoredState extends FieldWriter {
    private static final int MAX_LAYOUT_BYTES = 1 << 30;

    private final Object2IntHashMap<String> nameNumbers = new Object2IntHashMap<>(-1);
    private final StateBytes values;
    private final StateBytes layout;

    /** An empty state, with room at first for {@code expected} bytes of values. */
    public StoredState(int expected, int limit) {
        this(new StateBytes(expected, limit), new StateBytes(1024, MAX_LAYOUT_BYTES));
    }

    /** A state that was read from a file. One of format 1 has an empty layout. */
    public StoredState(StateBytes values, StateBytes layout) {
        this.values = values;
        this.layout = layout;
    }

    /** Empties the state and keeps its arrays. The values may grow to a new limit. */
    public void reset(int limit) {
        values.reset(limit);
        layout.reset(MAX_LAYOUT_BYTES);
        nameNumbers.clear();
    }

    /** The values, as a snapshot has them. */
    public StateBytes values() {
        return values;
    }

    /** The layout. docs/internals/files.md describes its bytes. */
    public StateBytes layout() {
        return layout;
    }

    /** A copy that shares no array with this state. */
    public StoredState copy() {
        return new StoredState(
                StateBytes.of(Arrays.copyOf(values.array(), values.size())),
                StateBytes.of(Arrays.copyOf(layout.array(), layout.size())));
    }

    /**
     * Reads the state, and checks each field if there is a layout.
     *
     * @param version the version of the game that wrote it
     * @param mayGrow whether an array that was saved with a given length may be read with a greater one
     */
    public FieldReader reader(int version, IntPredicate mayGrow) {
        BinaryReader in = new BinaryReader(values.array(), values.size(), version);
        return layout.size() == 0 ? in : new LayoutCheckingReader(in, layout, mayGrow);
    }

    @Override
    public void begin(String name) {
        note(LayoutToken.BEGIN, name);
    }

    @Override
    public void begin(String name, int index) {
        begin(name);
    }

    @Override
    public void end() {
        note(LayoutToken.END, "");
    }

    @Override
    public void putBoolean(String name, boolean value) {
        values.putBoolean(name, value);
        note(LayoutToken.BOOLEAN, name);
    }

    @Override
    public void putInt(String name, int value) {
        values.putInt(name, value);
        note(LayoutToken.INT, name);
    }

    @Override
    public void putLong(String name, long value) {
        values.putLong(name, value);
        note(LayoutToken.LONG, name);
    }

    @Override
    public void putFloat(String name, float value) {
        values.putFloat(name, value);
        note(LayoutToken.FLOAT, name);
    }

    @Override
    public void putDouble(String name, double value) {
        values.putDouble(name, value);
        note(LayoutToken.DOUBLE, name);
    }

    @Override
    public void putString(String name, String value) {
        values.putString(name, value);
        note(LayoutToken.STRING, name);
    }

    @Override
    public void putChoice(String name, int code, String label) {
        values.putInt(name, code);
        note(LayoutToken.CHOICE, name);
        note(LayoutToken.CHOICE, label);
    }

    @Override
    public void putReference(String name, int code, String label) {
        values.putInt(name, code);
        note(LayoutToken.REFERENCE, name);
    }

    @Override
    public void putArray(String name, Object array, int offset, int length) {
        values.putArray(name, array, offset, length);
        note(LayoutToken.ofArray(array.getClass()), name);
        layout.putInt("length", length);
    }

    /** A name is spelled out where it is first used, and has a number from then on. */
    private void note(LayoutToken token, String name) {
        int known = nameNumbers.getValue(name);
        int number = known >= 0 ? known : nameNumbers.size();
        layout.putInt("token", number << LayoutToken.KIND_BITS | token.ordinal());
        if (known < 0) {
            nameNumbers.put(name, number);
            layout.putString("name", name);
        }
    }
}
