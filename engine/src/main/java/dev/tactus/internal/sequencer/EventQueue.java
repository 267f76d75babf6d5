package dev.tactus.internal.sequencer;

import dev.tactus.internal.codec.EventType;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The events of one sender that wait for a bundle, in order. Payloads lie end to end, and slide to the front when they
 * reach the buffer's end: the queue is nearly always empty then, and each payload stays in one piece.
 */
final class EventQueue {
    private static final int CAPACITY = 512;
    private static final int PAYLOAD_BYTES = 24 * 1024;

    /** Kept for what must never be refused: a clearing, a leave and a forgetting can each follow the last input once. */
    private static final int RESERVE = 8;

    final int player;
    final UnsafeBuffer payloads = new UnsafeBuffer(new byte[PAYLOAD_BYTES]);

    /** Whether the sequencer has this queue in its list of those to look at. */
    boolean listed;

    /** How many events from the front the sequencer has chosen for the bundle that it is closing. */
    int chosen;

    /** Payload bytes of the inputs among those. */
    int chosenBytes;

    private final EventType[] types = new EventType[CAPACITY];
    private final long[] timesNs = new long[CAPACITY];
    private final long[] targets = new long[CAPACITY];
    private final int[] lengths = new int[CAPACITY];
    private int head;
    private int size;
    private int payloadStart;
    private int payloadEnd;
    private long newestNs = Long.MIN_VALUE;

    EventQueue(int player) {
        this.player = player;
    }

    int size() {
        return size;
    }

    boolean hasRoom(int length) {
        return size < CAPACITY - RESERVE && payloadEnd - payloadStart + length <= PAYLOAD_BYTES - RESERVE;
    }

    /** Adds an event. Its time is raised to that of the one before, so that order by time keeps the sender's order. */
    void add(EventType type, long timeNs, long target, DirectBuffer payload, int length) {
        if (size == CAPACITY) {
            throw new IllegalStateException("An event queue overflowed its reserve");
        }
        if (payloadEnd + length > PAYLOAD_BYTES) {
            System.arraycopy(payloads.byteArray(), payloadStart, payloads.byteArray(), 0, payloadEnd - payloadStart);
            payloadEnd -= payloadStart;
            payloadStart = 0;
        }
        int slot = slotOf(size++);
        newestNs = Math.max(newestNs, timeNs);
        types[slot] = type;
        timesNs[slot] = newestNs;
        targets[slot] = target;
        lengths[slot] = length;
        payloads.putBytes(payloadEnd, payload, 0, length);
        payloadEnd += length;
    }

    EventType type(int index) {
        return types[slotOf(index)];
    }

    long timeNs(int index) {
        return timesNs[slotOf(index)];
    }

    long target(int index) {
        return targets[slotOf(index)];
    }

    int length(int index) {
        return lengths[slotOf(index)];
    }

    /** Where the first event's payload starts. */
    int payloadOffset() {
        return payloadStart;
    }

    void removeFirst() {
        payloadStart += lengths[head];
        head = slotOf(1);
        if (--size == 0) {
            head = 0;
            payloadStart = 0;
            payloadEnd = 0;
        }
    }

    private int slotOf(int index) {
        return (head + index) & (CAPACITY - 1);
    }
}
