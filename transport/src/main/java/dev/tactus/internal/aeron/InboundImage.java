package dev.tactus.internal.aeron;

import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.gate.StreamLayout;
import io.aeron.Image;
import io.aeron.driver.PublicationImage;
import io.aeron.logbuffer.FragmentHandler;
import io.aeron.protocol.DataHeaderFlyweight;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The Aeron stream from a peer. An image cannot move back, so it gets a frame only once that has proved authentic. The
 * image skips any gap before the frame, and its position is what the peer's window follows.
 */
public final class InboundImage {
    /** The receiver has already read the message, to authenticate it. */
    private static final FragmentHandler CONSUME = (buffer, offset, length, header) -> {};

    private final EmbeddedDriver driver;
    private final ReceiveEndpoint endpoint;
    private final Image image;
    private final PublicationImage driverSide;
    private final FixedReceiveWindow window;
    private final StreamPair.Output output;
    private final int termBytes;
    private boolean owesStatus;

    InboundImage(
            EmbeddedDriver driver,
            ReceiveEndpoint endpoint,
            Image image,
            FixedReceiveWindow window,
            StreamPair.Output output) {
        this.driver = driver;
        this.endpoint = endpoint;
        this.image = image;
        this.window = window;
        this.output = output;
        driverSide = DriverInternals.image(
                endpoint.dispatcher(), image.subscription().streamId(), image.sessionId());
        termBytes = image.termBufferLength();
    }

    /** Whether so many bytes at this position lie within the window, or at most a term behind. */
    public boolean isInReach(long position, int length) {
        return position >= Math.max(0, image.position() - termBytes) && position + length <= window.limit();
    }

    /** Takes an authentic data frame that {@link #isInReach}. One that was overtaken leaves the image as it is. */
    public void insert(UnsafeBuffer datagram, int length, long position, long nowNs) {
        if (position < image.position()) {
            return;
        }
        skipTo(position);
        endpoint.feedData(datagram, length);
        image.poll(CONSUME, 1);
        if (!owesStatus && window.isStatusDue(image.position(), nowNs)) {
            owesStatus = true;
            driver.sendStatusSoon(this);
        }
    }

    /** Takes an authentic heartbeat that {@link #isInReach}, and answers with a status, since the last may be lost. */
    public void onHeartbeat(long position, long nowNs) {
        skipTo(position);
        driver.forget(this);
        sendStatus(nowNs);
    }

    /** The position in the last status. */
    public long reported() {
        return window.reported();
    }

    void close() {
        driver.forget(this);
        endpoint.reportTo(null);
        // The driver keeps an image for seconds after it closes, unless it is fed a frame that revokes the stream.
        long position = window.reported();
        DataHeaderFlyweight revocation =
                new DataHeaderFlyweight(new UnsafeBuffer(new byte[DataHeaderFlyweight.HEADER_LENGTH]));
        revocation
                .sessionId(image.sessionId())
                .streamId(image.subscription().streamId())
                .termId(StreamLayout.FIRST_TERM_ID + (int) (position / termBytes))
                .termOffset((int) (position % termBytes))
                .flags(DataHeaderFlyweight.BEGIN_END_EOS_AND_REVOKED_FLAGS);
        endpoint.feedData(revocation, DataHeaderFlyweight.HEADER_LENGTH);
        driver.closeSoon(image.subscription()::close);
    }

    void sendStatus(long nowNs) {
        owesStatus = false;
        window.wantStatus(nowNs);
        DriverInternals.sendStatus(driverSide, nowNs);
    }

    void onStatus(int termId, int termOffset) {
        window.onStatusSent(StreamLayout.position(termId, termOffset, termBytes));
        output.sendTagged(AeronFrameType.STATUS, window.reported());
    }

    private void skipTo(long position) {
        for (long at = image.position(); at < position; at = image.position()) {
            image.position(Math.min(position, (at | (termBytes - 1)) + 1));
        }
    }
}
