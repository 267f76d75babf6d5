package dev.tactus.internal.graph;

import dev.tactus.game.StateWriter;
import org.jspecify.annotations.Nullable;

/** Strings and boxed primitives: whether there is one, and then the value. */
public enum ScalarType implements StateType {
    BOOLEAN,
    BYTE,
    SHORT,
    CHARACTER,
    INTEGER,
    LONG,
    FLOAT,
    DOUBLE,
    STRING;

    private static final String PRESENT = "present";

    @Override
    public void save(GraphWriter graph, String name, @Nullable Object value) {
        StateWriter out = graph.out;
        out.begin(name);
        out.putBoolean(PRESENT, value != null);
        if (value != null) {
            switch (this) {
                case BOOLEAN -> out.putBoolean("", (Boolean) value);
                case BYTE, SHORT, INTEGER -> out.putInt("", ((Number) value).intValue());
                case CHARACTER -> out.putChar("", (Character) value);
                case LONG -> out.putLong("", (Long) value);
                case FLOAT -> out.putFloat("", (Float) value);
                case DOUBLE -> out.putDouble("", (Double) value);
                case STRING -> out.putString("", (String) value);
            }
        }
        out.end();
    }

    @Override
    public @Nullable Object load(GraphReader in) {
        in.source.enter();
        in.source.require(PRESENT);
        Object value = in.getBoolean() ? read(in) : null;
        in.source.leave();
        return value;
    }

    @Override
    public @Nullable Object blank() {
        return this == STRING ? "" : null;
    }

    private Object read(GraphReader in) {
        in.source.require("");
        return switch (this) {
            case BOOLEAN -> Boolean.valueOf(in.getBoolean());
            case BYTE -> Byte.valueOf(in.getByte());
            case SHORT -> Short.valueOf(in.getShort());
            case CHARACTER -> Character.valueOf(in.getChar());
            case INTEGER -> Integer.valueOf(in.getInt());
            case LONG -> Long.valueOf(in.getLong());
            case FLOAT -> Float.valueOf(in.getFloat());
            case DOUBLE -> Double.valueOf(in.getDouble());
            case STRING -> in.source.getString();
        };
    }
}
