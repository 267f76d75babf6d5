package dev.tactus.internal.client.game;

import dev.tactus.game.Limits;
import dev.tactus.internal.client.shared.Welcome;
import dev.tactus.internal.codec.AimEncoder;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.InputEncoder;
import dev.tactus.internal.codec.InputOfEncoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.Protocol;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The numbered inputs of a client, from their submission until a bundle shows them. They lie encoded in the stream that
 * the link sends from, and after a reconnection all of them are sent again: the server skips the numbers that it has.
 *
 * <p>Local players share the stream, but each has numbers of their own, and a bundle may show one's input before another's
 * older one. Such an input is settled, and stays in the stream until those before it are.
 *
 * <p>An input that has left the queue lies in the two rings until it is overwritten. So it can be taken back for a new
 * host that has not seen it.
 */
final class InputQueue {
    /** More than the limit, since the link may still repeat an input whose bundle has overtaken its acknowledgement. */
    private static final int STREAM_BYTES = 4 * Limits.QUEUED_INPUT_BYTES;

    /** What is kept for a new host: half a minute of 500 inputs a second. */
    private static final int HISTORY_INPUTS = 16 * Limits.QUEUED_INPUTS;

    private static final int HISTORY_BYTES = 8 * STREAM_BYTES;

    private static final int INPUT_BYTES = StreamBuffer.HEADER_BYTES
            + MessageHeaderEncoder.ENCODED_LENGTH
            + InputEncoder.BLOCK_LENGTH
            + InputEncoder.payloadHeaderLength();
    private static final int AIM_BYTES =
            StreamBuffer.HEADER_BYTES + MessageHeaderEncoder.ENCODED_LENGTH + AimEncoder.BLOCK_LENGTH;

    private static final int INPUT_OF_BYTES =
            StreamBuffer.HEADER_BYTES + MessageHeaderEncoder.ENCODED_LENGTH + InputOfEncoder.BLOCK_LENGTH;

    /** A queued input. Each is reused. */
    static final class Entry {
        /** Which of the client's players it is from. */
        int local;

        long number;
        boolean settled;
        long id;
        EventType type = EventType.HELD;
        int length;

        /** Where it starts in the stream, with the messages that go before it. */
        long start;

        /** Where it ends. */
        long end;

        /** Its timestamp, as the server reads it. */
        long timeNs;

        /** The tick in which it should be applied, if that is known. */
        long expectedTick;

        /** Whether it has been in a predicted tick, and if so whether the game refuses it. */
        boolean predicted;

        boolean refused;
    }

    private final UnsafeBuffer payload = new UnsafeBuffer(new byte[0]);
    private final UnsafeBuffer inRing = new UnsafeBuffer(new byte[0]);
    private final UnsafeBuffer draft = new UnsafeBuffer(new byte[Protocol.INPUT_MESSAGE_BYTES]);
    private final MessageHeaderEncoder header = new MessageHeaderEncoder();
    private final InputEncoder input = new InputEncoder();
    private final AimEncoder aim = new AimEncoder();
    private final InputOfEncoder inputOf = new InputOfEncoder();

    private final int[] heldCounts;
    private final long[] nextNumbers;
    /** The number before each player's first input in their present seat. */
    private final long[] bases;

    private Entry[] entries = new Entry[Limits.QUEUED_INPUTS];
    private StreamBuffer stream;
    private @Nullable Outbound outbound;
    private int head;
    private int size;
    private int unsettled;

    /** How many entries before the head are still those of numbered inputs. */
    private int kept;

    InputQueue(long position, int players) {
        heldCounts = new int[players];
        nextNumbers = new long[players];
        bases = new long[players];

        Arrays.setAll(entries, index -> new Entry());
        stream = new StreamBuffer(STREAM_BYTES, position);
    }

    /** The inputs in the stream. The oldest is never a settled one. */
    int size() {
        return size;
    }

    int unsettled() {
        return unsettled;
    }

    /** Whether a change of a player's held input is among those queued. */
    boolean hasHeld(int local) {
        return heldCounts[local] > 0;
    }

    /** Whether the server can have seen these inputs, so that they have their numbers. */
    boolean isNumbered() {
        return outbound != null;
    }

    /** The number of each player's first input from the start of the stream. */
    long[] firstNumbers() {
        long[] numbers = nextNumbers.clone();
        for (int index = size - 1; index >= 0; index--) {
            numbers[get(index).local] = get(index).number;
        }
        return numbers;
    }

    /** A player's oldest input that has its number and is not settled. */
    @Nullable
    Entry awaited(int local) {
        for (int index = 0; index < size && isNumbered(); index++) {
            Entry entry = get(index);
            if (entry.local == local && !entry.settled) {
                return entry;
            }
        }
        return null;
    }

    /** An input, oldest first. */
    Entry get(int index) {
        return entries[(head + index) % entries.length];
    }

    /** The earliest tick that a predicted input is expected in. Several players' inputs are not queued in that order. */
    long firstPredictedTick() {
        long first = Long.MAX_VALUE;
        for (int index = 0; index < size; index++) {
            Entry entry = get(index);
            first = entry.predicted ? Math.min(first, entry.expectedTick) : first;
        }
        return first;
    }

    /** A queued input's bytes, valid until the next call of this or of {@link #add}. */
    DirectBuffer payload(Entry entry) {
        stream.read(entry.end - entry.length, draft, 0, entry.length);
        payload.wrap(draft, 0, entry.length);
        return payload;
    }

    /** Whether so many more inputs fit, with so much payload in all. */
    boolean hasSpace(int local, int count, int payloadBytes, boolean aimed) {
        long end = stream.end()
                + (long) count * (INPUT_BYTES + (aimed ? AIM_BYTES : 0) + (local > 0 ? INPUT_OF_BYTES : 0))
                + payloadBytes;
        return size + count <= Limits.QUEUED_INPUTS
                && end - stream.start() <= Limits.QUEUED_INPUT_BYTES
                && (outbound == null || end - outbound.delivered() <= stream.capacity());
    }

    Entry add(
            int local,
            long id,
            EventType type,
            long serverNs,
            long target,
            DirectBuffer bytes,
            int offset,
            int length) {
        long start = stream.end();
        if (local > 0) {
            stream.append(
                    draft,
                    inputOf.wrapAndApplyHeader(draft, 0, header)
                            .local((short) local)
                            .limit());
        }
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
        kept = Math.min(kept, entries.length - size);
        entry.start = start;
        entry.local = local;
        entry.number = nextNumbers[local]++;
        entry.settled = false;
        entry.id = id;
        entry.type = type;
        entry.length = length;
        entry.end = stream.end();
        entry.timeNs = timeUs * 1_000;
        entry.expectedTick = target;
        entry.predicted = false;
        heldCounts[local] += type == EventType.HELD ? 1 : 0;
        unsettled++;
        return entry;
    }

    /** Settles an input, and returns its id. */
    long settle(Entry entry) {
        entry.settled = true;
        unsettled--;
        heldCounts[entry.local] -= entry.type == EventType.HELD ? 1 : 0;
        for (; size > 0 && entries[head].settled; size--) {
            stream.release(entries[head].end);
            head = (head + 1) % entries.length;
            kept++;
        }
        return entry.id;
    }

    /** Keeps many more settled inputs from now on. No link may be sending the queue, so call it just before {@link #open}. */
    void keepHistory() {
        if (entries.length == HISTORY_INPUTS) {
            return;
        }
        kept = recoverable();
        Entry[] more = new Entry[HISTORY_INPUTS];
        Arrays.setAll(
                more,
                index -> index < kept ? behind(kept - index) : index < kept + size ? get(index - kept) : new Entry());
        entries = more;
        head = kept;
        StreamBuffer larger = new StreamBuffer(HISTORY_BYTES, stream.start());
        // With the old ring in each part, every byte is where the new one looks for it.
        for (int offset = 0; offset < HISTORY_BYTES; offset += STREAM_BYTES) {
            System.arraycopy(stream.array(), 0, larger.array(), offset, STREAM_BYTES);
        }
        larger.publish(stream.end());
        stream = larger;
    }

    /** A stream of everything queued, for a new subscription. Inputs without numbers get those after the server's last. */
    Outbound open(int streamId, Welcome welcome) {
        if (outbound == null) {
            Arrays.setAll(bases, local -> welcome.seats().get(local).lastInput());
            Arrays.setAll(nextNumbers, local -> bases[local] + 1);

            kept = 0;
            for (int index = 0; index < size; index++) {
                get(index).number = nextNumbers[get(index).local]++;
            }
        }
        outbound = new Outbound(streamId, stream, stream.start());
        return outbound;
    }

    /** The number before each player's first input. */
    long[] bases() {
        return bases.clone();
    }

    /** Gives the queued and the kept inputs the numbers that they have in other seats. */
    void renumber(long[] newBases) {
        for (int index = -kept; index < size; index++) {
            Entry entry = behind(-index);
            entry.number += newBases[entry.local] - bases[entry.local];
        }
        Arrays.setAll(nextNumbers, local -> nextNumbers[local] + newBases[local] - bases[local]);
        Arrays.setAll(bases, local -> newBases[local]);
    }

    /**
     * Takes back the settled inputs that a server lacks, since it has the match only up to an earlier tick. They have no
     * id any more, so no outcome is reported twice. Returns false if some of them have been overwritten.
     */
    boolean rewind(long[] lastInputs) {
        int back = 0;
        for (int age = recoverable(); age > 0 && back == 0; age--) {
            back = isLacking(behind(age), lastInputs) ? age : 0;
        }
        if (back > 0) {
            head = Math.floorMod(head - back, entries.length);
            size += back;
            kept -= back;
            stream.release(get(0).start);
        }
        for (int index = 0; index < size; index++) {
            Entry entry = get(index);
            if (entry.settled && isLacking(entry, lastInputs)) {
                entry.settled = false;
                entry.id = PlayerInputs.NO_ID;
                unsettled++;
                heldCounts[entry.local] += entry.type == EventType.HELD ? 1 : 0;
            }
        }
        long[] first = firstNumbers();
        return IntStream.range(0, first.length).allMatch(local -> first[local] <= lastInputs[local] + 1);
    }

    /** The numbers so far mean nothing to the server any more. */
    void unnumber() {
        outbound = null;
    }

    /** How many of the kept inputs still have their bytes. */
    private int recoverable() {
        int count = kept;
        while (count > 0 && stream.end() - behind(count).start > stream.capacity()) {
            count--;
        }
        return count;
    }

    private Entry behind(int age) {
        return entries[Math.floorMod(head - age, entries.length)];
    }

    private static boolean isLacking(Entry entry, long[] lastInputs) {
        return entry.number > lastInputs[entry.local];
    }
}
