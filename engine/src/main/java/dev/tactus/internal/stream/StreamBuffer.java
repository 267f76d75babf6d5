package dev.tactus.internal.stream;

import dev.tactus.internal.codec.RecordHeaderEncoder;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * A ring that holds the newest part of a stream, addressed by position in the stream. One thread writes and moves the
 * end; one thread, which may be another, moves the start to release what it has read. A writer checks {@link #free}.
 */
public final class StreamBuffer {
    /** What precedes each record. */
    public static final int HEADER_BYTES = RecordHeaderEncoder.ENCODED_LENGTH;

    private static final int FIRST_RING_BYTES = 512;

    private static final AtomicLongFieldUpdater<StreamBuffer> START =
            AtomicLongFieldUpdater.newUpdater(StreamBuffer.class, "start");
    private static final AtomicLongFieldUpdater<StreamBuffer> END =
            AtomicLongFieldUpdater.newUpdater(StreamBuffer.class, "end");

    private final UnsafeBuffer ring;
    private final int capacity;
    private final UnsafeBuffer headerBytes = new UnsafeBuffer(new byte[HEADER_BYTES]);
    private final RecordHeaderEncoder header = new RecordHeaderEncoder().wrap(headerBytes, 0);
    private volatile long start;
    private volatile long end;

    /** An empty stream that begins at a position. */
    public StreamBuffer(int capacity, long position) {
        this(new byte[capacity], capacity, position, position);
    }

    private StreamBuffer(byte[] bytes, int capacity, long start, long end) {
        this.ring = new UnsafeBuffer(bytes);
        this.capacity = capacity;
        this.start = start;
        this.end = end;
    }

    /** A finished stream of the first bytes of an array, which is not copied. */
    public static StreamBuffer of(byte[] bytes, int length) {
        return new StreamBuffer(bytes, bytes.length, 0, length);
    }

    /**
     * An empty stream for one thread alone, whose ring starts small and doubles when it has to. A server has several for
     * each client. They seldom hold much, and large arrays would slow its cache and its garbage collector.
     *
     * @param capacity a power of two
     */
    public static StreamBuffer growing(int capacity, long position) {
        return new StreamBuffer(new byte[Math.min(capacity, FIRST_RING_BYTES)], capacity, position, position);
    }

    /** The ring itself, which for a stream that began at 0 and has not wrapped is the stream. */
    public byte[] array() {
        return ring.byteArray();
    }

    /** How many bytes it holds at most. */
    public int capacity() {
        return capacity;
    }

    /** The position before which the reader needs nothing. */
    public long start() {
        return start;
    }

    /** The position up to which every byte is there. */
    public long end() {
        return end;
    }

    /** How much can be added without overwriting what the reader needs. */
    public long free() {
        return capacity - (end() - start());
    }

    /** Lets the writer reuse everything before a position. */
    public void release(long position) {
        START.lazySet(this, position);
    }

    /** Adds the first bytes of a buffer as one record. */
    public void append(DirectBuffer record, int length) {
        publish(writeRecord(end, record, length));
    }

    /** Points a view at where the next record's bytes go, or returns false if they would wrap around the ring's end. */
    public boolean claim(MutableDirectBuffer view, int length) {
        return ring.capacity() == capacity && wrap(view, end + HEADER_BYTES, length);
    }

    /** Adds the record that was written into the view of {@link #claim}. */
    public void commit(int length) {
        header.length(length);
        write(end, headerBytes, 0, HEADER_BYTES);
        publish(end + HEADER_BYTES + length);
    }

    /** Writes a record at or beyond the end, where no reader sees it before {@link #publish}. Returns its end. */
    public long writeRecord(long position, DirectBuffer record, int length) {
        header.length(length);
        write(position, headerBytes, 0, HEADER_BYTES);
        write(position + HEADER_BYTES, record, 0, length);
        return position + HEADER_BYTES + length;
    }

    /** Copies bytes out. */
    public void read(long position, MutableDirectBuffer into, int offset, int length) {
        int index = indexOf(position);
        int first = Math.min(length, ring.capacity() - index);
        into.putBytes(offset, ring, index, first);
        if (first < length) {
            into.putBytes(offset + first, ring, 0, length - first);
        }
    }

    /** Points a view at bytes of the ring, or returns false if they wrap around its end. */
    boolean wrap(DirectBuffer view, long position, int length) {
        int index = indexOf(position);
        if (length > ring.capacity() - index) {
            return false;
        }
        view.wrap(ring, index, length);
        return true;
    }

    void write(long position, DirectBuffer from, int offset, int length) {
        while (ring.capacity() < capacity && position + length - start > ring.capacity()) {
            grow();
        }
        int index = indexOf(position);
        int first = Math.min(length, ring.capacity() - index);
        ring.putBytes(index, from, offset, first);
        if (first < length) {
            ring.putBytes(0, from, offset + first, length - first);
        }
    }

    /** Moves the end. */
    public void publish(long position) {
        END.lazySet(this, position);
    }

    /** Where a position lies in {@link #array}. */
    public int indexOf(long position) {
        return Math.floorMod(position, ring.capacity());
    }

    /** With the old ring in both halves, each byte is where the new one looks for it. */
    private void grow() {
        int half = ring.capacity();
        byte[] bytes = Arrays.copyOf(ring.byteArray(), 2 * half);
        System.arraycopy(bytes, 0, bytes, half, half);
        ring.wrap(bytes);
    }
}
