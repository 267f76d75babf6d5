package dev.tactus.game;

import dev.tactus.internal.message.MessageCodec;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Marks a record, an enum, or a sealed interface of those, as something that a game sends in place of bytes: a command,
 * a held input, join data, parameters or a result.
 *
 * <p>A record's components may be primitives, their boxes, strings, enums, records, sealed interfaces, and arrays and
 * {@code List}s of those. One may be null if it is marked {@code @Nullable}. A constructor that throws makes a message
 * malformed, so that is the place to check ranges. It must be deterministic, as every peer calls it.
 *
 * <p>Any thread may call the methods here. Each throws {@link IllegalArgumentException} for a type that cannot be a
 * message, and names the component at fault.
 */
public interface Message {
    /**
     * The bytes of a message.
     *
     * @throws IllegalArgumentException if it holds a null that is not allowed, a number that is not finite, or half of
     *     a surrogate pair, or is nested more than 32 deep
     */
    static byte[] encode(Message message) {
        Class<?> type = message instanceof Enum<?> constant ? constant.getDeclaringClass() : message.getClass();
        return MessageCodec.of(type).encode(message);
    }

    /**
     * The message in some bytes. No bytes give the type's default: what its constructor without parameters makes, or
     * else zeros, empty values and the first alternative. Components that were added to the end of the record since the
     * bytes were stored have their defaults too.
     *
     * @throws IllegalArgumentException if the bytes are no message of that type
     */
    static <M extends Message> M decode(DirectBuffer bytes, Class<M> type) {
        return type.cast(MessageCodec.of(type).decode(bytes));
    }

    /** As {@link #decode(DirectBuffer, Class)}. */
    static <M extends Message> M decode(byte[] bytes, Class<M> type) {
        return decode(new UnsafeBuffer(bytes), type);
    }

    /** Whether the bytes are exactly one whole message of a type. */
    static boolean isValid(DirectBuffer bytes, Class<? extends Message> type) {
        return MessageCodec.of(type).isValid(bytes);
    }

    /**
     * Makes up a valid message, for tests and tools. Its numbers are mostly small, and now and then extreme.
     *
     * @throws IllegalArgumentException if the constructors refuse a thousand in a row, and the default too
     */
    static <M extends Message> M random(Class<M> type, RandomGenerator random) {
        return type.cast(MessageCodec.of(type).random(random, Limits.COMMAND_BYTES));
    }
}
