package dev.tactus.internal.state;

/**
 * One entry of a layout. On disk it is an {@code int} with this kind's ordinal in the low 4 bits, so the order of the
 * constants never changes, and the number of its name above them.
 */
public enum LayoutToken {
    BEGIN("a scope", 0),
    END("the end of a scope", 0),
    BOOLEAN("boolean", 1),
    INT("int", 4),
    LONG("long", 8),
    FLOAT("float", 4),
    DOUBLE("double", 8),
    STRING("String", 2),
    BYTES("byte[]", 1),
    INTS("int[]", 4),
    LONGS("long[]", 8),
    SHORTS("short[]", 2),
    FLOATS("float[]", 4),
    DOUBLES("double[]", 8),
    CHOICE("enum or record", 4),
    REFERENCE("reference", 4);

    static final int KIND_BITS = 4;

    /** The type, for a message. */
    public final String description;

    /** The bytes of one value, or of one element. */
    public final int width;

    LayoutToken(String description, int width) {
        this.description = description;
        this.width = width;
    }

    /** A {@code boolean[]} is stored as a {@code byte[]}, and a {@code char[]} as a {@code short[]}. */
    public static LayoutToken ofArray(Class<?> type) {
        if (type == int[].class) {
            return INTS;
        } else if (type == long[].class) {
            return LONGS;
        } else if (type == float[].class) {
            return FLOATS;
        } else if (type == double[].class) {
            return DOUBLES;
        }
        return type == short[].class || type == char[].class ? SHORTS : BYTES;
    }

    boolean isArray() {
        return compareTo(BYTES) >= 0 && compareTo(DOUBLES) <= 0;
    }
}
