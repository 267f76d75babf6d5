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

    /** Statuses in each window. Several can be lost before the peer has to ask for one. */
    private static final int STATUSES = 8;

    /** The driver refuses frames half a term beyond where it last cleaned the log, so it cleans at twice that rate. */
    private static final int CLEAN_STEP_BYTES = StreamLayout.TERM_BYTES / 4;

    private final EmbeddedDriver driver;
    private final ReceiveEndpoint endpoint;
    private final Image image;
    private final PublicationImage driverSide;
    private final StreamPair.Output output;
    private final int windowBytes;

    /** A copy of the image's, which lies in memory that nothing else touches. */
    private long position;

    private long cleanedAt;
    private long reported;
    private boolean owesStatus;

    InboundImage(
            EmbeddedDriver driver, ReceiveEndpoint endpoint, Image image, int windowBytes, StreamPair.Output output) {
        this.driver = driver;
        this.endpoint = endpoint;
        this.image = image;
        this.windowBytes = windowBytes;
        this.output = output;
        driverSide = DriverInternals.image(
                endpoint.dispatcher(), image.subscription().streamId(), image.sessionId());
    }

    /** Whether a frame of this length lies within the window, or at most a window behind. */
    public boolean isInReach(long framePosition, int length) {
        return framePosition >= Math.max(0, position - windowBytes) && framePosition + length <= reported + windowBytes;
    }

    /** Takes an authentic data frame that {@link #isInReach}. One that was overtaken leaves the image as it is. */
    public void insert(UnsafeBuffer datagram, int length, long framePosition) {
        if (framePosition < position) {
            return;
        }
        skipTo(framePosition);
        endpoint.feedData(datagram, StreamLayout.streamBytes(length));
        image.poll(CONSUME, 1);
        onMoved();
        if (!owesStatus && position - reported >= windowBytes / STATUSES) {
            owesStatus = true;
            driver.sendStatusSoon(this);
        }
    }

    /** Takes an authentic heartbeat that {@link #isInReach}, and answers with a status, since the last may be lost. */
    public void onHeartbeat(long peerPosition) {
        skipTo(peerPosition);
        driver.forget(this);
        sendStatus();
    }

    /** The position in the last status. */
    public long reported() {
        return reported;
    }

    void close() {
        driver.forget(this);
        // The driver keeps an image for seconds after it closes, unless it is fed a frame that revokes the stream.
        DataHeaderFlyweight revocation =
                new DataHeaderFlyweight(new UnsafeBuffer(new byte[DataHeaderFlyweight.HEADER_LENGTH]));
        revocation
                .sessionId(image.sessionId())
                .streamId(image.subscription().streamId())
                .termId(StreamLayout.termId(position))
                .termOffset(StreamLayout.termOffset(position))
                .flags(DataHeaderFlyweight.BEGIN_END_EOS_AND_REVOKED_FLAGS);
        endpoint.feedData(revocation, DataHeaderFlyweight.HEADER_LENGTH);
        driver.closeSoon(image.subscription()::close);
    }

    void sendStatus() {
        owesStatus = false;
        reported = position;
        output.sendTagged(AeronFrameType.STATUS, reported);
    }

    private void skipTo(long target) {
        while (position < target) {
            image.position(Math.min(target, (position | (CLEAN_STEP_BYTES - 1)) + 1));
            onMoved();
        }
    }

    private void onMoved() {
        position = image.position();
        if (position / CLEAN_STEP_BYTES != cleanedAt / CLEAN_STEP_BYTES) {
            cleanedAt = position;
            DriverInternals.clean(driverSide, System.nanoTime());
        }
    }
}
