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
 *
 * <h2>Checking</h2>
 *
 * <p>The server refuses an input unless it is exactly one whole message of the declared type, and its constructors
 * accept it. The sender's {@code onInput} then hears {@code REFUSED}. Bad join data closes the client with
 * {@link Reason#NOT_ADMITTED}. A constructor runs again wherever the message is read, so one that corrects a value must
 * leave a corrected value alone.
 *
 * <p>A type has no {@linkplain #decode(DirectBuffer, Class) default} if its constructor refuses zeros and empty values,
 * and it has no constructor without parameters. A player then cannot join without data, and reading a held input or
 * parameters that are missing throws.
 *
 * <p>A game on the module path opens the packages of its messages.
 *
 * <h2>Encoding</h2>
 *
 * <ul>
 *   <li>A {@code boolean} or a {@code byte} takes 1 byte, a {@code float} 4 and a {@code double} 8. NaN and infinity
 *       are refused.
 *   <li>A {@code short}, {@code char}, {@code int} or {@code long} is a zigzag varint: 1 byte from -64 to 63, 2 from
 *       -8,192 to 8,191, and so on.
 *   <li>A string is a varint length and then UTF-8. An array or a list is a varint size and then the elements. A list
 *       that is read cannot be changed.
 *   <li>A record is its components in order, or 1 byte if it has none. Records nest up to 32 deep.
 *   <li>An enum, a sealed interface and the message as a whole begin with a <em>tag</em> of 2 bytes, which is taken
 *       from the hash of the record's or the constant's simple name. So stored bytes keep their meaning when others are
 *       added, moved or reordered. Two names with one tag are refused when the type is first used.
 *   <li>A component that may be null takes 1 byte more.
 * </ul>
 *
 * <p>Components have no names in the bytes. They may be renamed, widened from {@code short} to {@code int} or
 * {@code long}, or added to the end of the outermost record. After any other change, stored messages are misread or
 * refused.
 *
 * <h2>Allocation</h2>
 *
 * <p>Encoding a message and reading a command allocate a few small objects. So does the server's check of an input,
 * unless that is one of up to 1,024 recent valid ones of at most 31 bytes. {@link Tick#held(int, Class)} remembers up
 * to 1,024 recent values of a type without arrays, and allocates nothing for those.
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
