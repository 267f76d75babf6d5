package dev.tactus.internal.graph;

import dev.tactus.internal.state.BinaryReader;
import org.jspecify.annotations.Nullable;

/** The values of a snapshot, which this version of the game wrote, and so has every field in order. */
final class SnapshotSource implements FieldSource {
    private final BinaryReader in;
    private String field = "";
    private int entityCount = 1;
    private int containerCount;
    private int lastCode;

    SnapshotSource(BinaryReader in) {
        this.in = in;
    }

    @Override
    public int size() {
        return in.remaining();
    }

    @Override
    public boolean find(String name) {
        field = name.isEmpty() ? field : name;
        return true;
    }

    @Override
    public void enterEntity(int number) {}

    @Override
    public void enter() {}

    @Override
    public int enterContainer() {
        lastCode = getInt(GraphWriter.NULL_CONTAINER - containerCount, Integer.MAX_VALUE);
        return lastCode >= 0 ? containerCount++ : GraphWriter.NULL_CONTAINER - 1 - lastCode;
    }

    @Override
    public int containerSize() {
        return lastCode;
    }

    @Override
    public void leave() {}

    @Override
    public boolean getBoolean() {
        return in.getBoolean(field);
    }

    @Override
    public int getInt(int min, int max) {
        return in.getInt(field, min, max);
    }

    @Override
    public long getLong() {
        return in.getLong(field);
    }

    @Override
    public float getFloat() {
        return in.getFloat(field);
    }

    @Override
    public double getDouble() {
        return in.getDouble(field);
    }

    @Override
    public String getString() {
        return in.getString(field);
    }

    @Override
    public void getArray(Object into, int length) {
        in.getArray(field, into, 0, length);
    }

    @Override
    public int getChoice() {
        return in.getInt(field);
    }

    @Override
    public int getReference() {
        lastCode = getInt(Integer.MIN_VALUE, entityCount);
        return lastCode < 0 ? entityCount++ : lastCode - 1;
    }

    @Override
    public int classCode() {
        return ~lastCode;
    }

    @Override
    public @Nullable String label() {
        return null;
    }

    @Override
    public boolean mayGrow(int length) {
        return false;
    }

    @Override
    public IllegalStateException refusal(String fault) {
        return new IllegalStateException("The saved field \"" + field + "\" " + fault);
    }

    @Override
    public IllegalStateException unknownAlternative() {
        return refusal("has a constant or class that the game lacks");
    }
}
