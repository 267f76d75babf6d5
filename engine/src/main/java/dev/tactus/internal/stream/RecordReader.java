package dev.tactus.internal.stream;

import dev.tactus.internal.codec.RecordHeaderDecoder;
import dev.tactus.internal.wire.MalformedException;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Reads whole records from streams, for one thread. */
public final class RecordReader {
    private final UnsafeBuffer view = new UnsafeBuffer(new byte[0]);

    /** For a record that wraps around the ring's end. */
    private final MutableDirectBuffer scratch = new ExpandableArrayBuffer();

    private final int maxRecordBytes;
    private final UnsafeBuffer headerBytes = new UnsafeBuffer(new byte[StreamBuffer.HEADER_BYTES]);
    private final RecordHeaderDecoder header = new RecordHeaderDecoder().wrap(headerBytes, 0);

    /** A reader that treats a longer record as malformed. */
    public RecordReader(int maxRecordBytes) {
        this.maxRecordBytes = maxRecordBytes;
    }

    /** The position after the record at a position, or -1 if it is not all there yet. */
    public long after(StreamBuffer stream, long position) {
        long available = stream.end() - position - StreamBuffer.HEADER_BYTES;
        if (available < 0) {
            return -1;
        }
        stream.read(position, headerBytes, 0, StreamBuffer.HEADER_BYTES);
        int length = header.length();
        MalformedException.require(length <= maxRecordBytes, "a message that is too long");
        return length <= available ? position + StreamBuffer.HEADER_BYTES + length : -1;
    }

    /** Exactly the stream's first unreleased record, valid until the next call, or null if it is not all there yet. */
    public @Nullable DirectBuffer peek(StreamBuffer stream) {
        return peek(stream, stream.start());
    }

    /** As {@link #peek(StreamBuffer)}, for the record at a position. */
    public @Nullable DirectBuffer peek(StreamBuffer stream, long position) {
        long body = position + StreamBuffer.HEADER_BYTES;
        long after = after(stream, position);
        if (after < 0) {
            return null;
        }
        int length = (int) (after - body);
        if (!stream.wrap(view, body, length)) {
            stream.read(body, scratch, 0, length);
            view.wrap(scratch, 0, length);
        }
        return view;
    }

    /** Releases the record that {@link #peek} returned last. */
    public void release(StreamBuffer stream) {
        stream.release(stream.start() + StreamBuffer.HEADER_BYTES + view.capacity());
    }
}
