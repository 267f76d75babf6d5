package dev.tactus.internal.state;

import dev.tactus.internal.wire.Texts;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where two states differ. Fields are matched by name, so one too many does not shift the rest. */
public final class Differences {
    private static final int MAX_LISTED = 100;
    private static final int SHOWN_CHARACTERS = 80;

    private final List<String> lines = new ArrayList<>();
    private final List<String> paths = new ArrayList<>();
    private final String ownPlace;
    private final String otherPlace;
    private long count;

    /** Compares a client's state with the server's. */
    public Differences(Fields here, Fields server) {
        this(here, "here", server, "on the server");
    }

    /** Compares two states. Each has a label, such as "on the server", that follows its values in the lines. */
    public Differences(Fields here, String ownPlace, Fields there, String otherPlace) {
        this.ownPlace = ownPlace;
        this.otherPlace = otherPlace;
        Map<String, Object> theirs = byPath(there);
        boolean whole = here.isWhole() && there.isWhole();
        byPath(here).forEach((path, own) -> {
            Object other = theirs.remove(path);
            if (other != null && own.getClass().isArray() && own.getClass() == other.getClass()) {
                compareArrays(path, own, other);
            } else if (!isSame(own, other) && (other != null || whole)) {
                add(path, own, other);
            }
        });
        if (whole) {
            theirs.forEach((path, other) -> add(path, null, other));
        }
    }

    /** The first 100 differences, one line each. */
    public List<String> lines() {
        return List.copyOf(lines);
    }

    /** The field of each of those lines. */
    public List<String> paths() {
        return List.copyOf(paths);
    }

    /** How many there are in all. */
    public long count() {
        return count;
    }

    /** A name that is used again gets its number, as in {@code x#2}. */
    private static Map<String, Object> byPath(Fields fields) {
        Map<String, Object> values = new LinkedHashMap<>();
        Map<String, Integer> repeats = new HashMap<>();
        for (Fields.Field field : fields.list()) {
            if (values.putIfAbsent(field.path(), field.value()) != null) {
                values.put(field.path() + "#" + (repeats.merge(field.path(), 1, Integer::sum) + 1), field.value());
            }
        }
        return values;
    }

    /** One entity too many changes the numbers of those after it, but not what a reference points to. */
    private static boolean isSame(Object own, @Nullable Object other) {
        if (own instanceof Fields.Label label && other instanceof Fields.Label theirs) {
            return label.text().equals(theirs.text());
        }
        return own.equals(other);
    }

    private void compareArrays(String path, Object own, Object other) {
        int length = Math.min(Array.getLength(own), Array.getLength(other));
        if (Array.getLength(own) != Array.getLength(other)) {
            add(path + ".length", Array.getLength(own), Array.getLength(other));
        }
        for (int index = mismatch(own, other, 0, length);
                index < length;
                index = mismatch(own, other, index + 1, length)) {
            if (lines.size() < MAX_LISTED) {
                add(path + "[" + index + "]", Array.get(own, index), Array.get(other, index));
            } else {
                count++;
            }
        }
    }

    private static int mismatch(Object own, Object other, int from, int to) {
        int offset;
        if (own instanceof byte[] bytes) {
            offset = Arrays.mismatch(bytes, from, to, (byte[]) other, from, to);
        } else if (own instanceof int[] ints) {
            offset = Arrays.mismatch(ints, from, to, (int[]) other, from, to);
        } else if (own instanceof boolean[] booleans) {
            offset = Arrays.mismatch(booleans, from, to, (boolean[]) other, from, to);
        } else if (own instanceof short[] shorts) {
            offset = Arrays.mismatch(shorts, from, to, (short[]) other, from, to);
        } else if (own instanceof char[] chars) {
            offset = Arrays.mismatch(chars, from, to, (char[]) other, from, to);
        } else if (own instanceof float[] floats) {
            offset = Arrays.mismatch(floats, from, to, (float[]) other, from, to);
        } else if (own instanceof double[] doubles) {
            offset = Arrays.mismatch(doubles, from, to, (double[]) other, from, to);
        } else {
            offset = Arrays.mismatch((long[]) own, from, to, (long[]) other, from, to);
        }
        return offset < 0 ? to : from + offset;
    }

    private void add(String path, @Nullable Object own, @Nullable Object other) {
        if (count++ < MAX_LISTED) {
            paths.add(Texts.message(path));
            lines.add(Texts.message(path + ": " + show(own) + " " + ownPlace + ", " + show(other) + " " + otherPlace));
        }
    }

    private static String show(@Nullable Object value) {
        if (value == null) {
            return "missing";
        } else if (value instanceof String text) {
            return "\"" + Texts.cut(text, SHOWN_CHARACTERS) + "\"";
        }
        return value.getClass().isArray() ? Array.getLength(value) + " values" : value.toString();
    }
}
