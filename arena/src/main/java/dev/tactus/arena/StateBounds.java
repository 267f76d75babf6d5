package dev.tactus.arena;

/** Checks loaded values, since a snapshot comes from a server that the client need not trust. */
final class StateBounds {
    private StateBounds() {}

    static int check(String field, int value, int min, int max) {
        if (value < min || value > max) {
            throw outside(field, value, min, max);
        }
        return value;
    }

    private static IllegalStateException outside(String field, int value, int min, int max) {
        return new IllegalStateException(
                "Arena's state has " + value + " in " + field + ", where " + min + " to " + max + " is allowed");
    }
}
