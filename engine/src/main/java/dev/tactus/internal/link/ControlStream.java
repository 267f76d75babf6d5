package dev.tactus.internal.link;

import dev.tactus.game.Reason;
import dev.tactus.internal.codec.GoodbyeEncoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.stream.Inbound;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Reasons;
import dev.tactus.internal.wire.Sizes;
import dev.tactus.internal.wire.Texts;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.MutableDirectBuffer;

/** The reliable, ordered messages of a link, both ways. */
public final class ControlStream {
    /** Takes the peer's messages, while the link reads the packet that completed them. */
    public interface Handler {
        /** A message came, whose header has been wrapped. It throws if the message is malformed. */
        void onMessage(DirectBuffer message, MessageHeaderDecoder header, long nowNs);

        /** The peer broke the protocol, and no more of its messages are read. */
        void onMalformed(String what, long nowNs);
    }

    /** The id of the control stream in either direction. */
    public static final int STREAM = 0;

    private static final int CAPACITY = 4 * Protocol.CONTROL_MESSAGE_BYTES;

    private final StreamBuffer in = StreamBuffer.growing(CAPACITY, 0);
    private final StreamBuffer out = StreamBuffer.growing(CAPACITY, 0);
    private final Inbound inbound = new Inbound(STREAM, in);
    private final Outbound outbound = new Outbound(STREAM, out, 0);
    private final RecordReader reader = new RecordReader(Protocol.CONTROL_MESSAGE_BYTES);
    private final MutableDirectBuffer draft = new ExpandableArrayBuffer();
    private final MessageHeaderDecoder headerIn = new MessageHeaderDecoder();
    private final MessageHeaderEncoder headerOut = new MessageHeaderEncoder();
    private final Link link;
    private boolean broken;

    /** Takes the control slots of a link. */
    public ControlStream(Link link, Handler handler) {
        this.link = link;
        link.send(StreamSlot.CONTROL, outbound);
        link.receive(StreamSlot.CONTROL, inbound);
        link.onControl(() -> drain(handler, link.heardNs()));
    }

    /** Where to encode the next message, from offset 0. */
    public MutableDirectBuffer draft() {
        return draft;
    }

    /** The header to encode it with. */
    public MessageHeaderEncoder header() {
        return headerOut;
    }

    /** Queues the draft, or returns false if the peer has left too much unacknowledged. */
    public boolean send(int length) {
        Sizes.check("A control message", length, Protocol.CONTROL_MESSAGE_BYTES);
        out.release(outbound.delivered());
        if (out.free() < StreamBuffer.HEADER_BYTES + length) {
            return false;
        }
        out.append(draft, length);
        show(true, draft, length);
        return true;
    }

    /** Queues a goodbye. If it does not fit, the peer will notice the silence. */
    public void sendGoodbye(Reason reason, long inputEnd, String message) {
        send(new GoodbyeEncoder()
                .wrapAndApplyHeader(draft, 0, headerOut)
                .reason(Reasons.encode(reason))
                .position(inputEnd)
                .message(Texts.message(message))
                .limit());
    }

    /** Whether the peer has every message. */
    public boolean isDelivered() {
        return outbound.isDelivered();
    }

    /** The position after the last message that has been queued. */
    public long sentPosition() {
        return out.end();
    }

    /** The position up to which the peer has every message. */
    public long deliveredPosition() {
        return outbound.delivered();
    }

    private void show(boolean sent, DirectBuffer message, int length) {
        LinkObserver observer = link.observer();
        if (observer != null) {
            observer.onMessage(sent, message, length);
        }
    }

    private void drain(Handler handler, long nowNs) {
        if (broken) {
            return;
        }
        try {
            for (DirectBuffer message = reader.peek(in); message != null; message = reader.peek(in)) {
                show(false, message, message.capacity());
                handler.onMessage(message, headerIn.wrap(message, 0), nowNs);
                reader.release(in);
            }
        } catch (MalformedException | IndexOutOfBoundsException e) {
            broken = true;
            inbound.discard();
            handler.onMalformed(MalformedException.describe(e), nowNs);
        }
    }
}
