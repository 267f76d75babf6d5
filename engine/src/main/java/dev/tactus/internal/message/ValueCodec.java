package dev.tactus.internal.message;

import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** How the values of one type stand in a message. Each takes at least one byte, which bounds every count. */
interface ValueCodec {
    /** How deep values may lie within each other, so that no message can overflow the stack. */
    int MAX_DEPTH = 32;

    /** From this depth on, a random value is as small as it can be, so that recursive types come to an end. */
    int RANDOM_DEPTH = 4;

    void write(MessageOutput out, Object value, int depth);

    @Nullable
    Object read(MessageInput in, int depth);

    @Nullable
    Object random(RandomGenerator random, int depth);

    /** The value where a message has none. */
    @Nullable
    Object blank(int depth);

    /** Writes a component or an element. */
    default void writeChecked(MessageOutput out, @Nullable Object value, int depth) {
        if (value == null) {
            throw new IllegalArgumentException("it is null, and not marked @Nullable");
        }
        write(out, value, depth);
    }

    static int deeper(int depth) {
        if (depth >= MAX_DEPTH) {
            throw new IllegalArgumentException("it is nested more than " + MAX_DEPTH + " deep");
        }
        return depth + 1;
    }
}
