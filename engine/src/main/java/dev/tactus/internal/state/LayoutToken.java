package dev.tactus.internal.state;

/**
 * One entry of a layout. On disk it is an {@code int} with this kind's ordinal in the low 4 bits, so the order of the
 * constants never changes, and the number of its name above them.
 */
enum LayoutToken {
    BEGIN("a scope"),
    END("the end of a scope"),
    BOOLEAN("boolean"),
    INT("int"),
    LONG("long"),
    FLOAT("float"),
    DOUBLE("double"),
    STRING("String"),
    BYTES("byte[]"),
    INTS("int[]"),
    LONGS("long[]");

    static final int KIND_BITS = 4;

    final String description;

    LayoutToken(String description) {
        this.description = description;
    }

    boolean isArray() {
        return this == BYTES || this == INTS || this == LONGS;
    }
}
