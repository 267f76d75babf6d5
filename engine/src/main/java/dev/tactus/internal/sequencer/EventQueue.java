package dev.tactus.internal.sequencer;

import dev.tactus.internal.codec.EventType;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The events of one sender that wait for a bundle, in order. Payloads lie end to end, and slide to the front when they
 * reach the buffer's end: the queue is nearly always empty then, and each payload stays in one piece. The queue
 * starts small, and grows to the most that it has held.
 */
final class EventQueue {
    /** A waiting event. Each is reused. */
    static final class Entry {
        EventType type = EventType.HELD;
        long timeNs;
        long target;
        int length;
    }

    private static final int CAPACITY = 512;
    private static final int PAYLOAD_BYTES = 24 * 1024;
    private static final int FIRST_CAPACITY = 8;
    private static final int FIRST_PAYLOAD_BYTES = 256;

    /**
     * Places reserved for events that must always fit: the held input being cleared, a leave, and the seat being
     * forgotten.
     */
    private static final int RESERVE = 8;

    final int player;
    final UnsafeBuffer payloads = new UnsafeBuffer(new byte[FIRST_PAYLOAD_BYTES]);

    /** Whether the sequencer has this queue in its list of those to look at. */
    boolean listed;

    /** How many events from the front fit in a bundle that is too full, or -1 once one has not. */
    int fitted;

    private Entry[] entries = new Entry[FIRST_CAPACITY];
    private int head;
    private int size;
    private int payloadStart;
    private int payloadEnd;
    private long newestNs = Long.MIN_VALUE;

    EventQueue(int player) {
        this.player = player;
        Arrays.setAll(entries, index -> new Entry());
    }

    int size() {
        return size;
    }

    boolean hasSpace(int length) {
        return size < CAPACITY - RESERVE && payloadEnd - payloadStart + length <= PAYLOAD_BYTES - RESERVE;
    }

    /** Adds an event. Its time is raised to that of the one before, so that order by time keeps the sender's order. */
    void add(EventType type, long timeNs, long target, DirectBuffer payload, int length) {
        if (size == CAPACITY) {
            throw new IllegalStateException("An event queue overflowed its reserve");
        }
        if (size == entries.length) {
            growEntries();
        }
        if (payloadEnd + length > payloads.capacity()) {
            makeSpace(length);
        }
        Entry entry = get(size++);
        newestNs = Math.max(newestNs, timeNs);
        // Storing a reference costs a write barrier of the garbage collector, and the type is mostly the one from
        // before.
        if (entry.type != type) {
            entry.type = type;
        }
        entry.timeNs = newestNs;
        entry.target = target;
        entry.length = length;
        append(payload, length);
        payloadEnd += length;
    }

    private void growEntries() {
        Entry[] more = new Entry[2 * size];
        Arrays.setAll(more, index -> index < size ? get(index) : new Entry());
        entries = more;
        head = 0;
    }

    private void makeSpace(int length) {
        int heldBytes = payloadEnd - payloadStart;
        byte[] from = payloads.byteArray();
        if (heldBytes + length > from.length) {
            payloads.wrap(new byte[Math.min(PAYLOAD_BYTES, 2 * (heldBytes + length))]);
        }
        System.arraycopy(from, payloadStart, payloads.byteArray(), 0, heldBytes);
        payloadStart = 0;
        payloadEnd = heldBytes;
    }

    /** Most payloads are a few bytes, for which a call of the memory copy takes longer than the copying. */
    private void append(DirectBuffer payload, int length) {
        if (length >= Integer.BYTES && length <= Long.BYTES) {
            int last = length - Integer.BYTES;
            payloads.putInt(payloadEnd, payload.getInt(0));
            payloads.putInt(payloadEnd + last, payload.getInt(last));
        } else {
            payloads.putBytes(payloadEnd, payload, 0, length);
        }
    }

    Entry get(int index) {
        return entries[(head + index) & (entries.length - 1)];
    }

    /** Where the first event's payload starts. */
    int payloadOffset() {
        return payloadStart;
    }

    void removeFirst() {
        if (--size == 0) {
            head = 0;
            payloadStart = 0;
            payloadEnd = 0;
        } else {
            payloadStart += get(0).length;
            head = (head + 1) & (entries.length - 1);
        }
    }
}
