package dev.tactus.internal.aeron;

import static io.aeron.protocol.DataHeaderFlyweight.HEADER_LENGTH;

import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.platform.Receiver;
import io.aeron.Image;
import io.aeron.driver.PublicationImage;
import io.aeron.logbuffer.FragmentHandler;
import io.aeron.logbuffer.Header;
import io.aeron.protocol.DataHeaderFlyweight;
import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The Aeron stream from a peer. Each frame is inserted into the stream's image and polled at once. The image skips any
 * gap before the frame, so no message waits for a lost one or for the driver's duty cycle.
 */
public final class InboundImage {
    private final FragmentHandler onFragment = this::onFragment;
    private final EndpointPair endpoints;
    private final Image image;
    private final PublicationImage driverSide;
    private final FixedReceiveWindow window;
    private final InetSocketAddress source;
    private final int initialTermId;
    private final int termBytes;
    private @Nullable DirectBuffer log;
    private int messageOffset;
    private int messageLength;
    private boolean owesStatus;

    InboundImage(EndpointPair endpoints, Image image, FixedReceiveWindow window, InetSocketAddress source) {
        this.endpoints = endpoints;
        this.image = image;
        this.window = window;
        this.source = source;
        driverSide = DriverInternals.image(
                endpoints.data.dispatcher(), image.subscription().streamId(), image.sessionId());
        initialTermId = image.initialTermId();
        termBytes = image.termBufferLength();
    }

    /** Whether a frame names this stream and comes from the address that it is tied to. */
    public boolean owns(UnsafeBuffer datagram, InetSocketAddress from) {
        return AeronFrameParser.sessionId(datagram) == image.sessionId()
                && AeronFrameParser.streamId(datagram) == image.subscription().streamId()
                && from.equals(source);
    }

    /** Whether a data, padding, heartbeat or end frame lies within the window, or at most a term behind. */
    public boolean isInReach(AeronFrameType frame, UnsafeBuffer datagram, int length) {
        long position = position(AeronFrameParser.termId(datagram), AeronFrameParser.termOffset(datagram));
        long end = frame == AeronFrameType.DATA || frame == AeronFrameType.PADDING ? position + length : position;
        return position >= Math.max(0, image.position() - termBytes) && end <= window.limit();
    }

    /** Takes a data, padding or heartbeat frame that {@link #isInReach}. */
    public void receive(AeronFrameType frame, UnsafeBuffer datagram, int length, Receiver receiver, long nowNs) {
        long position = position(AeronFrameParser.termId(datagram), AeronFrameParser.termOffset(datagram));
        if (frame == AeronFrameType.HEARTBEAT) {
            // The sender's window may be full because a status was lost, so another status is sent.
            skipTo(position);
            sendStatusSoon();
        } else if (position >= image.position()) {
            skipTo(position);
            endpoints.data.feedData(datagram, length, source);
            poll(receiver, nowNs);
        } else if (frame == AeronFrameType.DATA) {
            // The image has already skipped this position, so a reordered message is delivered from its datagram.
            receiver.onDatagram(datagram, HEADER_LENGTH, AeronFrameParser.frameLength(datagram) - HEADER_LENGTH, nowNs);
        }
    }

    /** Tells the sender this end's position, once the agents have had their turn. */
    public void sendStatusSoon() {
        if (!owesStatus) {
            owesStatus = true;
            endpoints.driver.sendStatusSoon(this);
        }
    }

    /** Sends nothing more, and frees the log soon. */
    public void close() {
        endpoints.driver.forget(this);
        endpoints.data.remove(image.sessionId());
        // The driver keeps an image for seconds after it closes, unless it is fed a frame that revokes the stream.
        long position = window.reported();
        endpoints.writer.heartbeat(
                image.sessionId(),
                image.subscription().streamId(),
                initialTermId + (int) (position / termBytes),
                (int) (position % termBytes),
                DataHeaderFlyweight.BEGIN_END_EOS_AND_REVOKED_FLAGS);
        endpoints.data.feedData(endpoints.writer.buffer(), HEADER_LENGTH, source);
        endpoints.driver.closeSoon(image.subscription()::close);
    }

    long correlationId() {
        return image.correlationId();
    }

    void sendStatus(long nowNs) {
        owesStatus = false;
        window.wantStatus(nowNs);
        DriverInternals.sendStatus(driverSide, nowNs);
    }

    void onStatusSent(int termId, int termOffset) {
        window.onStatusSent(position(termId, termOffset));
    }

    /** Calls the receiver after {@link Image#poll} returns, because that method would swallow its exceptions. */
    private void poll(Receiver receiver, long nowNs) {
        int messages = image.poll(onFragment, 1);
        if (window.isStatusDue(image.position(), nowNs)) {
            sendStatusSoon();
        }
        if (messages > 0 && log != null) {
            receiver.onDatagram(log, messageOffset, messageLength, nowNs);
        }
    }

    private void onFragment(DirectBuffer buffer, int offset, int length, Header header) {
        log = buffer;
        messageOffset = offset;
        messageLength = length;
    }

    private void skipTo(long position) {
        for (long at = image.position(); at < position; at = image.position()) {
            image.position(Math.min(position, (at | (termBytes - 1)) + 1));
        }
    }

    private long position(int termId, int termOffset) {
        int terms = termId - initialTermId;
        return (long) terms * termBytes + termOffset;
    }
}
