package dev.tactus.internal.client;

import dev.tactus.game.Limits;
import dev.tactus.internal.codec.AimEncoder;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.InputEncoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.Protocol;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The numbered inputs of a client, from their submission until a bundle shows them. They lie encoded in the stream that
 * the link sends from, and after a reconnection all of them are sent again: the server skips the numbers that it has.
 * It belongs to the game's thread.
 */
final class InputQueue {
    private static final int INPUT_BYTES = StreamBuffer.HEADER_BYTES
            + MessageHeaderEncoder.ENCODED_LENGTH
            + InputEncoder.BLOCK_LENGTH
            + InputEncoder.payloadHeaderLength();
    private static final int AIM_BYTES =
            StreamBuffer.HEADER_BYTES + MessageHeaderEncoder.ENCODED_LENGTH + AimEncoder.BLOCK_LENGTH;

    private final long[] ids = new long[Limits.QUEUED_INPUTS];
    private final long[] ends = new long[Limits.QUEUED_INPUTS];
    private final boolean[] held = new boolean[Limits.QUEUED_INPUTS];
    private final UnsafeBuffer draft = new UnsafeBuffer(new byte[Protocol.INPUT_MESSAGE_BYTES]);
    private final MessageHeaderEncoder header = new MessageHeaderEncoder();
    private final InputEncoder input = new InputEncoder();
    private final AimEncoder aim = new AimEncoder();
    private final StreamBuffer stream;
    private @Nullable Outbound outbound;
    private int head;
    private int size;
    private int heldCount;
    private long firstNumber;

    InputQueue(long position) {
        // Twice the limit, since the link may still repeat an input whose bundle has overtaken its acknowledgement.
        stream = new StreamBuffer(2 * Limits.QUEUED_INPUT_BYTES, position);
    }

    int size() {
        return size;
    }

    /** Whether a change of the held input is among those queued. */
    boolean hasHeld() {
        return heldCount > 0;
    }

    /** Whether the server can have seen these inputs, so that they have their numbers. */
    boolean isNumbered() {
        return outbound != null;
    }

    /** The number of the oldest input. */
    long firstNumber() {
        return firstNumber;
    }

    /** Whether so many more inputs fit, with so much payload in all. */
    boolean hasRoom(int count, int payloadBytes, boolean aimed) {
        long end = stream.end() + (long) count * INPUT_BYTES + payloadBytes + (aimed ? AIM_BYTES : 0);
        return size + count <= ids.length
                && end - stream.start() <= Limits.QUEUED_INPUT_BYTES
                && (outbound == null || end - outbound.delivered() <= stream.capacity());
    }

    void add(long id, EventType type, long serverNs, long target, DirectBuffer payload, int offset, int length) {
        if (target != Sequencer.NEXT_TICK) {
            stream.append(
                    draft, aim.wrapAndApplyHeader(draft, 0, header).tick(target).limit());
        }
        input.wrapAndApplyHeader(draft, 0, header)
                .type(type)
                .timeUs(Math.floorDiv(serverNs, 1_000) & 0xFFFF_FFFFL)
                .putPayload(payload, offset, length);
        stream.append(draft, input.limit());
        int slot = (head + size++) % ids.length;
        ids[slot] = id;
        ends[slot] = stream.end();
        held[slot] = type == EventType.HELD;
        heldCount += held[slot] ? 1 : 0;
    }

    /** Removes the oldest input, and returns its id. */
    long remove() {
        long id = ids[head];
        stream.release(ends[head]);
        heldCount -= held[head] ? 1 : 0;
        head = (head + 1) % ids.length;
        size--;
        firstNumber++;
        return id;
    }

    /** A stream of everything queued, for a new subscription. Inputs without numbers get those after {@code lastInput}. */
    Outbound open(int streamId, long lastInput) {
        if (outbound == null) {
            firstNumber = lastInput + 1;
        }
        outbound = new Outbound(streamId, stream, stream.start());
        return outbound;
    }

    /** The numbers so far mean nothing to the server any more. */
    void unnumber() {
        outbound = null;
    }
}
