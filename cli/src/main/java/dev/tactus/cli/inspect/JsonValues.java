package dev.tactus.cli.inspect;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.lang.reflect.Array;
import java.util.HexFormat;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Converts values to JSON without losing a bit, and truncates long ones unless {@code --full} is given. */
final class JsonValues {
    private static final int MAX_ELEMENTS = 64;
    private static final int MAX_CHARS = 4096;

    private final boolean full;

    JsonValues(boolean full) {
        this.full = full;
    }

    /** A number if it is finite. JSON has no others, so they are text, and an unusual NaN has its bits. */
    static JsonPrimitive of(double value) {
        long bits = Double.doubleToRawLongBits(value);
        if (bits != Double.doubleToLongBits(value)) {
            return new JsonPrimitive("NaN:" + HexFormat.of().toHexDigits(bits));
        }
        return Double.isFinite(value) ? new JsonPrimitive(value) : new JsonPrimitive(Double.toString(value));
    }

    /** As the double of the same value, since that is what a JSON parser reads. */
    static JsonPrimitive of(float value) {
        int bits = Float.floatToRawIntBits(value);
        if (bits != Float.floatToIntBits(value)) {
            return new JsonPrimitive("NaN:" + HexFormat.of().toHexDigits(bits));
        }
        return of((double) value);
    }

    /** A field of a state. */
    JsonElement ofField(Object value) {
        if (value instanceof Float number) {
            return of(number.floatValue());
        } else if (value instanceof Double number) {
            return of(number.doubleValue());
        } else if (value instanceof Number number) {
            return new JsonPrimitive(number);
        } else if (value instanceof Boolean flag) {
            return new JsonPrimitive(flag);
        } else if (value instanceof byte[] bytes) {
            return hex(new UnsafeBuffer(bytes));
        } else if (value.getClass().isArray()) {
            return array(value);
        }
        String text = value.toString();
        int shown = shown(text.length(), MAX_CHARS);
        return wholeOrStart(new JsonPrimitive(text.substring(0, shown)), shown, text.length());
    }

    JsonElement hex(DirectBuffer bytes) {
        byte[] start = new byte[shown(bytes.capacity(), MAX_ELEMENTS)];
        bytes.getBytes(0, start);
        return wholeOrStart(new JsonPrimitive(HexFormat.of().formatHex(start)), start.length, bytes.capacity());
    }

    /** How many of {@code length} elements to print. */
    int shown(int length, int limit) {
        return full ? length : Math.min(length, limit);
    }

    private JsonElement array(Object values) {
        int length = Array.getLength(values);
        JsonArray start = new JsonArray();
        for (int i = 0; i < shown(length, MAX_ELEMENTS); i++) {
            start.add(ofField(Array.get(values, i)));
        }
        return wholeOrStart(start, start.size(), length);
    }

    private static JsonElement wholeOrStart(JsonElement start, int shown, int length) {
        if (shown == length) {
            return start;
        }
        JsonObject cut = new JsonObject();
        cut.addProperty("length", length);
        cut.add("first", start);
        return cut;
    }
}
