package dev.tactus.arena;

import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** A saved state by field name, which a test can compare and edit. Arrays are kept as buffers, which have equality. */
final class SavedArenaFields implements StateWriter, StateReader {
    final Map<String, Object> values = new LinkedHashMap<>();
    private final Deque<String> scopes = new ArrayDeque<>();

    static SavedArenaFields saved(Arena arena) {
        SavedArenaFields fields = new SavedArenaFields();
        arena.save(fields);
        return fields;
    }

    static Map<String, Object> hashed(Arena arena) {
        SavedArenaFields fields = new SavedArenaFields();
        arena.hash(fields);
        return fields.values;
    }

    <T> T get(String name, Class<T> type) {
        return type.cast(Objects.requireNonNull(values.get(String.join("", scopes) + name), name));
    }

    private void put(String name, Object value) {
        values.put(String.join("", scopes) + name, value);
    }

    @Override
    public int version() {
        return ArenaGame.INSTANCE.version();
    }

    @Override
    public void begin(String name) {
        scopes.addLast(name + ".");
    }

    @Override
    public void begin(String name, int index) {
        begin(name + "[" + index + "]");
    }

    @Override
    public void end() {
        scopes.removeLast();
    }

    @Override
    public void putBoolean(String name, boolean value) {
        put(name, value);
    }

    @Override
    public boolean getBoolean(String name) {
        return get(name, Boolean.class);
    }

    @Override
    public void putInt(String name, int value) {
        put(name, value);
    }

    @Override
    public int getInt(String name) {
        return get(name, Integer.class);
    }

    @Override
    public void putLong(String name, long value) {
        put(name, value);
    }

    @Override
    public long getLong(String name) {
        return get(name, Long.class);
    }

    @Override
    public void putFloat(String name, float value) {
        put(name, value);
    }

    @Override
    public float getFloat(String name) {
        return get(name, Float.class);
    }

    @Override
    public void putDouble(String name, double value) {
        put(name, value);
    }

    @Override
    public double getDouble(String name) {
        return get(name, Double.class);
    }

    @Override
    public void putString(String name, String value) {
        put(name, value);
    }

    @Override
    public String getString(String name) {
        return get(name, String.class);
    }

    @Override
    public void putBytes(String name, byte[] from, int offset, int length) {
        put(name, ByteBuffer.wrap(Arrays.copyOfRange(from, offset, offset + length)));
    }

    @Override
    public void getBytes(String name, byte[] into, int offset, int length) {
        get(name, ByteBuffer.class).get(0, into, offset, length);
    }

    @Override
    public void putInts(String name, int[] from, int offset, int length) {
        put(name, IntBuffer.wrap(Arrays.copyOfRange(from, offset, offset + length)));
    }

    @Override
    public void getInts(String name, int[] into, int offset, int length) {
        get(name, IntBuffer.class).get(0, into, offset, length);
    }

    @Override
    public void putLongs(String name, long[] from, int offset, int length) {
        put(name, LongBuffer.wrap(Arrays.copyOfRange(from, offset, offset + length)));
    }

    @Override
    public void getLongs(String name, long[] into, int offset, int length) {
        get(name, LongBuffer.class).get(0, into, offset, length);
    }

    @Override
    public void putEnum(String name, Enum<?> value) {
        throw unused();
    }

    @Override
    public <E extends Enum<E>> E getEnum(String name, Class<E> type) {
        throw unused();
    }

    @Override
    public void putBooleans(String name, boolean[] array, int offset, int length) {
        throw unused();
    }

    @Override
    public void getBooleans(String name, boolean[] array, int offset, int length) {
        throw unused();
    }

    @Override
    public void putShorts(String name, short[] array, int offset, int length) {
        throw unused();
    }

    @Override
    public void getShorts(String name, short[] array, int offset, int length) {
        throw unused();
    }

    @Override
    public void putChars(String name, char[] array, int offset, int length) {
        throw unused();
    }

    @Override
    public void getChars(String name, char[] array, int offset, int length) {
        throw unused();
    }

    @Override
    public void putFloats(String name, float[] array, int offset, int length) {
        throw unused();
    }

    @Override
    public void getFloats(String name, float[] array, int offset, int length) {
        throw unused();
    }

    @Override
    public void putDoubles(String name, double[] array, int offset, int length) {
        throw unused();
    }

    @Override
    public void getDoubles(String name, double[] array, int offset, int length) {
        throw unused();
    }

    private static UnsupportedOperationException unused() {
        return new UnsupportedOperationException("Arena saves no field of this type");
    }
}
