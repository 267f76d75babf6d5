package dev.tactus.internal.aeron;

import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.gate.StreamLayout;
import dev.tactus.internal.platform.Channel;
import io.aeron.ExclusivePublication;
import io.aeron.Publication;
import io.aeron.ReservedValueSupplier;
import io.aeron.driver.NetworkPublication;
import java.nio.ByteOrder;
import java.util.concurrent.TimeUnit;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The Aeron stream to a peer. A message is written to the publication only if the peer's window lets it be sent at
 * once. Nothing is queued, so no stale message follows an outage.
 */
public final class OutboundPublication {
    private static final long PROBE_NS = TimeUnit.MILLISECONDS.toNanos(5);
    /** An offer is retried: it fails at the end of a term, and the limit can take two updates to pass that end. */
    private static final int MAX_OFFERS = 8;

    private final EmbeddedDriver driver;
    private final SendEndpoint endpoint;
    private final ExclusivePublication publication;
    private final NetworkPublication sender;
    private final StreamPair.Output output;
    private final ReservedValueSupplier firstBytesSupplier = this::firstBytes;
    private final int windowBytes;

    /** A copy of the publication's, which lies in memory that nothing else touches. */
    private long position;

    private long limit;
    private long firstBytes;
    private long lastProbeNs = System.nanoTime();

    OutboundPublication(
            EmbeddedDriver driver,
            SendEndpoint endpoint,
            ExclusivePublication publication,
            int windowBytes,
            StreamPair.Output output) {
        this.driver = driver;
        this.endpoint = endpoint;
        this.publication = publication;
        this.windowBytes = windowBytes;
        this.output = output;
        sender = endpoint.publication();
    }

    /** The end of what has been sent. */
    public long position() {
        return position;
    }

    /** As {@link Channel#nextPosition}. A frame that does not fit in the term starts the next one. */
    public long nextPosition(int length) {
        int leftInTerm = StreamLayout.TERM_BYTES - StreamLayout.termOffset(position);
        return streamBytes(length) > leftInTerm ? position + leftInTerm : position;
    }

    /** Takes an authentic status frame with this position, and returns false if it claims more than was sent. */
    public boolean onStatus(UnsafeBuffer datagram, long received) {
        if (received < 0 || received > position) {
            return false;
        }
        limit = Math.max(limit, received + windowBytes);
        endpoint.feedStatus(datagram);
        return true;
    }

    /** As {@link Channel#send}. */
    public boolean send(DirectBuffer buffer, int offset, int length) {
        if (length < Channel.MIN_BYTES || length > Channel.MAX_BYTES) {
            throw new IllegalArgumentException(
                    "A datagram has " + Channel.MIN_BYTES + " to " + Channel.MAX_BYTES + " bytes, not " + length);
        }
        long nowNs = System.nanoTime();
        if (nextPosition(length) + streamBytes(length) > limit) {
            probe(nowNs);
            return false;
        }
        firstBytes = buffer.getLong(offset, ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < MAX_OFFERS; i++) {
            long result = publication.offer(buffer, offset + Long.BYTES, length - Long.BYTES, firstBytesSupplier);
            if (result >= 0) {
                position = result;
                return DriverInternals.send(sender, nowNs) > 0 && endpoint.wasSent();
            } else if (result == Publication.ADMIN_ACTION) {
                position = publication.position();
                DriverInternals.send(sender, nowNs);
            } else {
                DriverInternals.updateLimit(sender);
            }
        }
        return false;
    }

    void close() {
        driver.closeSoon(publication::revoke);
    }

    /**
     * Sends a heartbeat to ask for a new status, because the window is full: either the data or the last status was
     * lost.
     */
    private void probe(long nowNs) {
        if (nowNs - lastProbeNs >= PROBE_NS) {
            lastProbeNs = nowNs;
            output.sendTagged(AeronFrameType.HEARTBEAT, position);
        }
    }

    private long firstBytes(DirectBuffer term, int termOffset, int frameLength) {
        return firstBytes;
    }

    private static int streamBytes(int length) {
        return StreamLayout.streamBytes(StreamLayout.MESSAGE_OFFSET + length);
    }
}
