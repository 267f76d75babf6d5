package dev.tactus.fuzz;

import dev.tactus.internal.codec.MessageHeaderEncoder;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.ToIntBiFunction;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The steps of a {@link ScriptedPeer}, as bytes that a fuzzer can mutate. Each step is a kind, a length, and that many
 * bytes.
 */
final class PeerScript {
    /** How a step's bytes are sent. */
    enum Kind {
        /** They go on the wire as they are. */
        DATAGRAM,
        /** They are encrypted as a whole packet: an acknowledgement followed by frames. */
        PACKET,
        /** They are encrypted as the frames of a packet that acknowledges nothing. */
        FRAMES,
        /** They are the next message of the control stream. */
        CONTROL,
        /** They are the next input or bundle. */
        RECORD,
        /** They go on the stream of inputs or bundles without a length before them. */
        STREAM,
        /** They go on the stream of a snapshot from a server, and on a bulk channel from a client. */
        SNAPSHOT
    }

    /** Encodes a message at the start of a buffer, and returns its length. */
    interface Message extends ToIntBiFunction<UnsafeBuffer, MessageHeaderEncoder> {}

    private static final int MAX_STEPS = 32;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    static byte[] encode(Message message) {
        UnsafeBuffer buffer = new UnsafeBuffer(new byte[1200]);
        return Arrays.copyOf(buffer.byteArray(), message.applyAsInt(buffer, new MessageHeaderEncoder()));
    }

    /** Passes each step to {@code steps}. Any bytes are a valid script. */
    static void read(byte[] script, BiConsumer<Kind, byte[]> steps) {
        int at = 0;
        for (int step = 0; step < MAX_STEPS && at + 2 <= script.length; step++) {
            int end = Math.min(script.length, at + 2 + Byte.toUnsignedInt(script[at + 1]));
            Kind kind = Kind.values()[Byte.toUnsignedInt(script[at]) % Kind.values().length];
            steps.accept(kind, Arrays.copyOfRange(script, at + 2, end));
            at = end;
        }
    }

    PeerScript then(Kind kind, Message message) {
        return then(kind, encode(message));
    }

    PeerScript then(Kind kind, byte[] content) {
        if (content.length > 0xFF) {
            throw new IllegalArgumentException("A step has at most 255 bytes");
        }
        bytes.write(kind.ordinal());
        bytes.write(content.length);
        bytes.writeBytes(content);
        return this;
    }

    byte[] bytes() {
        return bytes.toByteArray();
    }
}
