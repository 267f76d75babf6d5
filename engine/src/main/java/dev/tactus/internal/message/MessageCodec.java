package dev.tactus.internal.message;

import java.nio.ByteOrder;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** The bytes of one type of message. Any thread may use it. */
public final class MessageCodec {
    private static final int RANDOM_TRIES = 1000;
    static final int CACHED = 1024;

    private static final ClassValue<MessageCodec> CODECS = new ClassValue<>() {
        @Override
        protected MessageCodec computeValue(Class<?> type) {
            try {
                return new MessageCodec(type);
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException("Cannot use " + type.getName() + " as a message", e);
            }
        }
    };

    private record Decoded(UnsafeBuffer bytes, Object message) {}

    private final String name;
    private final ChoiceCodec root;

    /** Threads race for the slots, which is harmless: an entry is immutable, and checked before it is used. */
    private final @Nullable Decoded[] recent = new Decoded[CACHED];

    @SuppressWarnings("ThreadLocalUsage") // There is one codec for each type, and it lasts as long as that does.
    private final ThreadLocal<ValidPayloads> valid = ThreadLocal.withInitial(ValidPayloads::new);

    private final boolean isImmutable;

    private MessageCodec(Class<?> type) throws ReflectiveOperationException {
        CodecBuilder builder = new CodecBuilder();
        name = type.getSimpleName();
        root = builder.choice(type, name);
        isImmutable = !builder.hasArrays();
    }

    /** The codec of a type. One that cannot be a message throws {@link IllegalArgumentException}. */
    public static MessageCodec of(Class<?> type) {
        return CODECS.get(type);
    }

    /** The bytes of a message of this type. */
    public byte[] encode(Object message) {
        MessageOutput out = new MessageOutput();
        root.write(out, message, 0);
        return out.toArray();
    }

    /** The message, or the default if there are no bytes. */
    public Object decode(DirectBuffer bytes) {
        if (bytes.capacity() == 0) {
            return blank();
        }
        try {
            return read(bytes, true);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("These bytes are no " + name + ": " + e.getMessage(), e);
        }
    }

    /** The message, or null if the bytes are anything else. */
    public @Nullable Object decodeOrNull(DirectBuffer bytes) {
        return tryRead(bytes, true);
    }

    /**
     * The message, or the default if the bytes are anything else. A step asks for the same held input tick after tick,
     * so a message without arrays is remembered, and then costs no allocation.
     */
    public Object decodeOrDefault(DirectBuffer bytes) {
        int slot = slotOf(bytes);
        Decoded known = recent[slot];
        if (known != null && known.bytes.compareTo(bytes) == 0) {
            return known.message;
        }
        Object read = decodeOrNull(bytes);
        Object message = read == null ? blank() : read;
        if (isImmutable) {
            byte[] copy = new byte[bytes.capacity()];
            bytes.getBytes(0, copy);
            recent[slot] = new Decoded(new UnsafeBuffer(copy), message);
        }
        return message;
    }

    /** Whether there is a default, which the constructors may refuse. */
    public boolean hasDefault() {
        try {
            blank();
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    /** Whether the bytes are exactly one whole message. */
    public boolean isValid(DirectBuffer bytes) {
        ValidPayloads known = valid.get();
        if (known.contains(bytes)) {
            return true;
        }
        if (tryRead(bytes, false) == null) {
            return false;
        }
        known.add(bytes);
        return true;
    }

    /** A valid message of up to so many bytes, or else the default. */
    public Object random(RandomGenerator random, int maxBytes) {
        for (int i = 0; i < RANDOM_TRIES; i++) {
            try {
                Object message = root.random(random, 0);
                if (encode(message).length <= maxBytes) {
                    return message;
                }
            } catch (IllegalArgumentException e) {
                // A constructor refused these values, and may take the next.
            }
        }
        return blank();
    }

    /** A number below {@link #CACHED} that follows from some bytes. */
    static int slotOf(DirectBuffer bytes) {
        int hash = 0;
        for (int i = 0; i < bytes.capacity(); i++) {
            hash = (hash + bytes.getByte(i)) * 0x9E37_79B1;
        }
        return (hash >>> 22) & (CACHED - 1);
    }

    private Object blank() {
        try {
            return root.blank(0);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    name + " has no default, since " + e.getMessage() + ". Give it a constructor without parameters",
                    e);
        }
    }

    /** Looks at the tag first, since a step may ask each command for several types, and exceptions are slow. */
    private @Nullable Object tryRead(DirectBuffer bytes, boolean mayEndEarly) {
        if (bytes.capacity() < ChoiceCodec.TAG_BYTES || !root.hasTag(bytes.getChar(0, ByteOrder.LITTLE_ENDIAN))) {
            return null;
        }
        try {
            return read(bytes, mayEndEarly);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    private Object read(DirectBuffer bytes, boolean mayEndEarly) {
        MessageInput in = new MessageInput(bytes, mayEndEarly);
        Object message = root.read(in, 0);
        if (in.remaining() > 0) {
            throw new IllegalArgumentException(in.remaining() + " bytes follow its end");
        }
        return message;
    }
}
