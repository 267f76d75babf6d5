package dev.tactus.internal.cluster.replication;

import dev.tactus.internal.cluster.replicationcodec.MessageHeaderDecoder;
import dev.tactus.internal.stream.Inbound;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import org.agrona.DirectBuffer;

/** The messages that have come on one stream of a link. */
final class MessageInbox {
    /** Takes a message, and throws if it is malformed. */
    interface Handler {
        /** Returns false to leave the message, and all behind it, for later. */
        boolean onMessage(DirectBuffer message, MessageHeaderDecoder header, long nowNs);
    }

    private static final int CAPACITY = 4 << 20;

    private final StreamBuffer buffer = StreamBuffer.growing(CAPACITY, 0);
    private final RecordReader reader = new RecordReader(MessageQueue.MESSAGE_BYTES);
    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final Inbound inbound;
    private final Handler handler;

    MessageInbox(int stream, Handler handler) {
        this.handler = handler;
        inbound = new Inbound(stream, buffer);
    }

    /** The number of the copy that a message is about. All but the greeting begin with it. */
    static int copyOf(DirectBuffer message) {
        return message.getInt(MessageHeaderDecoder.ENCODED_LENGTH, MessageHeaderDecoder.BYTE_ORDER);
    }

    Inbound inbound() {
        return inbound;
    }

    void drain(long nowNs) {
        DirectBuffer message = reader.peek(buffer);
        for (;
                message != null && handler.onMessage(message, header.wrap(message, 0), nowNs);
                message = reader.peek(buffer)) {
            reader.release(buffer);
        }
    }
}
