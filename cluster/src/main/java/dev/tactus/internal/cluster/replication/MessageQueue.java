package dev.tactus.internal.cluster.replication;

import dev.tactus.internal.cluster.replicationcodec.MessageHeaderEncoder;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.stream.StreamBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.MutableDirectBuffer;

/** The messages that wait on one stream of a link, until the other server has them. */
final class MessageQueue {
    /** The largest message. */
    static final int MESSAGE_BYTES = 60 * 1024;

    private final MutableDirectBuffer draft = new ExpandableArrayBuffer();
    private final MessageHeaderEncoder header = new MessageHeaderEncoder();
    private final StreamBuffer buffer;
    private final Outbound outbound;
    private final Runnable onQueued;
    private boolean overflowed;

    /** The capacity is a power of two, and memory is taken only as it is needed. */
    MessageQueue(int stream, int capacity, Runnable onQueued) {
        this.onQueued = onQueued;
        buffer = StreamBuffer.growing(capacity, 0);
        outbound = new Outbound(stream, buffer, 0);
    }

    Outbound outbound() {
        return outbound;
    }

    /** Where to encode the next message, from offset 0. */
    MutableDirectBuffer draft() {
        return draft;
    }

    MessageHeaderEncoder header() {
        return header;
    }

    /** Queues the draft. If that does not fit, neither it nor any later message is sent. */
    void send(int length) {
        buffer.release(outbound.delivered());
        overflowed |= buffer.free() < StreamBuffer.HEADER_BYTES + length;
        if (!overflowed) {
            buffer.append(draft, length);
        }
        onQueued.run();
    }

    boolean hasOverflowed() {
        return overflowed;
    }

    /** The bytes that the other server has not acknowledged. */
    long backlogBytes() {
        return buffer.end() - outbound.delivered();
    }
}
