package dev.tactus.internal.client.game;

import dev.tactus.game.Limits;
import dev.tactus.internal.codec.AimEncoder;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.InputEncoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.Protocol;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The numbered inputs of a client, from their submission until a bundle shows them. They lie encoded in the stream that
 * the link sends from, and after a reconnection all of them are sent again: the server skips the numbers that it has.
 */
final class InputQueue {
    private static final int INPUT_BYTES = StreamBuffer.HEADER_BYTES
            + MessageHeaderEncoder.ENCODED_LENGTH
            + InputEncoder.BLOCK_LENGTH
            + InputEncoder.payloadHeaderLength();
    private static final int AIM_BYTES =
            StreamBuffer.HEADER_BYTES + MessageHeaderEncoder.ENCODED_LENGTH + AimEncoder.BLOCK_LENGTH;

    /** A queued input. Each is reused. */
    static final class Entry {
        long id;
        EventType type = EventType.HELD;
        int length;

        /** Where it ends in the stream. */
        long end;

        /** Its timestamp, as the server reads it. */
        long timeNs;

        /** The tick in which it should be applied, if that is known. */
        long expectedTick;

        /** Whether it has been in a predicted tick, and if so whether the game refuses it. */
        boolean predicted;

        boolean refused;
    }

    private final Entry[] entries = new Entry[Limits.QUEUED_INPUTS];
    private final UnsafeBuffer payload = new UnsafeBuffer(new byte[0]);
    private final UnsafeBuffer inRing = new UnsafeBuffer(new byte[0]);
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
        Arrays.setAll(entries, index -> new Entry());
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

    /** An input, oldest first. */
    Entry get(int index) {
        return entries[(head + index) % entries.length];
    }

    /** A queued input's bytes, valid until the next call of this or of {@link #add}. */
    DirectBuffer payload(Entry entry) {
        stream.read(entry.end - entry.length, draft, 0, entry.length);
        payload.wrap(draft, 0, entry.length);
        return payload;
    }

    /** Whether so many more inputs fit, with so much payload in all. */
    boolean hasSpace(int count, int payloadBytes, boolean aimed) {
        long end = stream.end() + (long) count * (INPUT_BYTES + (aimed ? AIM_BYTES : 0)) + payloadBytes;
        return size + count <= entries.length
                && end - stream.start() <= Limits.QUEUED_INPUT_BYTES
                && (outbound == null || end - outbound.delivered() <= stream.capacity());
    }

    Entry add(long id, EventType type, long serverNs, long target, DirectBuffer bytes, int offset, int length) {
        if (target != Sequencer.NEXT_TICK) {
            stream.append(
                    draft, aim.wrapAndApplyHeader(draft, 0, header).tick(target).limit());
        }
        long timeUs = Math.floorDiv(serverNs, 1_000);
        // Encoded straight into the ring, unless it would wrap around the end.
        boolean inPlace = stream.claim(inRing, INPUT_BYTES - StreamBuffer.HEADER_BYTES + length);
        input.wrapAndApplyHeader(inPlace ? inRing : draft, 0, header)
                .type(type)
                .timeUs(timeUs & 0xFFFF_FFFFL)
                .putPayload(bytes, offset, length);
        if (inPlace) {
            stream.commit(input.limit());
        } else {
            stream.append(draft, input.limit());
        }
        Entry entry = get(size++);
        entry.id = id;
        entry.type = type;
        entry.length = length;
        entry.end = stream.end();
        entry.timeNs = timeUs * 1_000;
        entry.expectedTick = target;
        entry.predicted = false;
        heldCount += type == EventType.HELD ? 1 : 0;
        return entry;
    }

    /** Removes the oldest input, and returns its id. */
    long remove() {
        Entry entry = entries[head];
        stream.release(entry.end);
        heldCount -= entry.type == EventType.HELD ? 1 : 0;
        head = (head + 1) % entries.length;
        size--;
        firstNumber++;
        return entry.id;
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
