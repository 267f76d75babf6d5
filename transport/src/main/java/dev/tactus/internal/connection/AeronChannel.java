package dev.tactus.internal.connection;

import dev.tactus.internal.aeron.StreamPair;
import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.gate.AeronFrameWriter;
import dev.tactus.internal.gate.SocketRole;
import dev.tactus.internal.gate.StreamLayout;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.ChannelKey;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.thread.OwnedBy;
import java.nio.ByteBuffer;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The sending, receiving and closing that both ends of a channel share. Each subclass opens its own end, and knows
 * where the peer is. No frame changes anything here until it has proved authentic: a message by opening in the
 * receiver, and any other frame by its tag.
 *
 * <p>A repeated status or heartbeat changes nothing, and an end of stream is sent once, when the channel closes. Before
 * there are keys, a server takes a key exchange or an end only from the address that opened the channel, and neither
 * advances the image.
 */
@OwnedBy(OwnedBy.Role.NETWORK)
abstract class AeronChannel implements Channel, StreamPair.Output {
    final Lane lane;
    final AeronFrameWriter writer;
    int sessionId;

    /** Set while the channel is open. */
    @Nullable
    StreamPair streams;

    @Nullable
    Receiver receiver;

    private final SocketRole role;
    private @Nullable ChannelKey key;
    private boolean closed;

    // The data frame that the receiver is reading.
    private boolean isArrivalAuthentic;
    private int arrivalBytes;
    private long arrivalPosition;
    private long arrivalNs;

    AeronChannel(SocketRole role, Lane lane, int sessionId, AeronFrameWriter writer) {
        this.role = role;
        this.lane = lane;
        this.sessionId = sessionId;
        this.writer = writer;
    }

    /** Releases what the subclass holds. It is called once. */
    abstract void release();

    /** Takes the number of an authentic challenge or echo, and whether that was padded to the largest datagram. */
    abstract void onRoundTrip(long challenge, boolean isLargest);

    /** The frame that is being received holds an authentic message. */
    void onAuthenticFrame(int bytes, boolean isNewest, long nowNs) {}

    /** The frame that is being received is an authentic heartbeat, and a status has answered it. */
    void onHeartbeat(long reported) {}

    final boolean isClosed() {
        return closed;
    }

    final @Nullable ChannelKey key() {
        return key;
    }

    /** Takes a checked frame with this channel's id and lane, and returns false if it must count as dropped. */
    final boolean receive(AeronFrameType frame, UnsafeBuffer datagram, int length, long nowNs) {
        StreamPair open = streams;
        if (open == null || receiver == null) {
            return false;
        }
        if (frame == AeronFrameType.DATA) {
            return receiveData(open, receiver, datagram, length, nowNs);
        }
        long tag = AeronFrameParser.tag(datagram, length);
        return switch (frame) {
            case STATUS -> receiveStatus(open, datagram, tag);
            case HEARTBEAT, END -> receivePosition(open, frame, datagram, tag, nowNs);
            case CHALLENGE, ECHO -> receiveRoundTrip(frame, AeronFrameParser.challenge(datagram), tag, length);
            default -> false;
        };
    }

    /** Closes the channel and tells the receiver. */
    final void closeAndNotify(long nowNs) {
        Receiver last = closed ? null : receiver;
        close();
        if (last != null) {
            last.onClosed(nowNs);
        }
    }

    /** Writes a frame with its tag, which is 0 until there is a key. */
    final ByteBuffer tagged(AeronFrameType type, long number) {
        long tag = key == null ? 0 : key.ownTag(type.taggedValue(number));
        return writer.tagged(type, role, sessionId, lane, number, tag);
    }

    @Override
    public final void sendTagged(AeronFrameType type, long number) {
        transmit(tagged(type, number));
    }

    @Override
    public final boolean isOpen() {
        return streams != null;
    }

    @Override
    public final boolean send(DirectBuffer buffer, int offset, int length) {
        return streams != null && streams.outbound().send(buffer, offset, length);
    }

    @Override
    public final long nextPosition(int length) {
        return streams == null ? 0 : streams.outbound().nextPosition(length);
    }

    @Override
    public final long arrivalPosition() {
        return arrivalPosition;
    }

    @Override
    public final void onAuthentic(boolean isNewest) {
        if (streams != null) {
            isArrivalAuthentic = true;
            onAuthenticFrame(arrivalBytes, isNewest, arrivalNs);
        }
    }

    @Override
    public void secure(ChannelKey value) {
        key = value;
    }

    @Override
    public final void close() {
        if (!closed) {
            closed = true;
            if (streams != null) {
                sendTagged(AeronFrameType.END, streams.outbound().position());
                streams.close();
            }
            streams = null;
            receiver = null;
            release();
        }
    }

    private boolean receiveData(StreamPair open, Receiver reader, UnsafeBuffer datagram, int length, long nowNs) {
        arrivalPosition = AeronFrameParser.position(datagram);
        if (!open.inbound().isInReach(arrivalPosition, length)) {
            return false;
        }
        isArrivalAuthentic = false;
        arrivalBytes = length;
        arrivalNs = nowNs;
        reader.onDatagram(datagram, StreamLayout.MESSAGE_OFFSET, length - StreamLayout.MESSAGE_OFFSET, nowNs);
        if (isArrivalAuthentic && isOpen()) {
            open.inbound().insert(datagram, length, arrivalPosition);
        }
        return true;
    }

    private boolean receiveStatus(StreamPair open, UnsafeBuffer datagram, long tag) {
        long position = AeronFrameParser.position(datagram);
        // A status at the start changes nothing. The server opens a channel with one, before there is a key.
        return position == 0
                || (isAuthentic(AeronFrameType.STATUS, position, tag)
                        && open.outbound().onStatus(datagram, position));
    }

    private boolean receivePosition(
            StreamPair open, AeronFrameType frame, UnsafeBuffer datagram, long tag, long nowNs) {
        long position = AeronFrameParser.position(datagram);
        // Before there is a key, an end has to be taken on trust, like the handshake that it ends.
        boolean isTrusted = isAuthentic(frame, position, tag) || (frame == AeronFrameType.END && key == null);
        if (!isTrusted || !open.inbound().isInReach(position, 0)) {
            return false;
        }
        if (frame == AeronFrameType.END) {
            closeAndNotify(nowNs);
        } else {
            open.inbound().onHeartbeat(position);
            onHeartbeat(open.inbound().reported());
        }
        return true;
    }

    private boolean receiveRoundTrip(AeronFrameType frame, long challenge, long tag, int length) {
        boolean isAuthentic = isAuthentic(frame, challenge, tag);
        if (isAuthentic) {
            onRoundTrip(challenge, length == StreamLayout.MAX_DATAGRAM_BYTES);
        }
        return isAuthentic;
    }

    private boolean isAuthentic(AeronFrameType frame, long number, long tag) {
        return key != null && key.peerTag(frame.taggedValue(number)) == tag;
    }
}
