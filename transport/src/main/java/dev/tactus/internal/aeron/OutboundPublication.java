package dev.tactus.internal.aeron;

import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.gate.StreamLayout;
import dev.tactus.internal.platform.Channel;
import io.aeron.ExclusivePublication;
import io.aeron.Publication;
import io.aeron.driver.NetworkPublication;
import io.aeron.logbuffer.FrameDescriptor;
import io.aeron.protocol.DataHeaderFlyweight;
import java.util.concurrent.TimeUnit;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The Aeron stream to a peer. A message is written to the publication only if the peer's window lets it be sent at
 * once. Nothing is queued, so no stale message follows an outage.
 */
public final class OutboundPublication {
    private static final long PROBE_NS = TimeUnit.MILLISECONDS.toNanos(5);
    /** An offer is retried: it fails at the end of a term, and the limit can take two updates to pass that end. */
    private static final int MAX_OFFERS = 5;

    private final EmbeddedDriver driver;
    private final SendEndpoint endpoint;
    private final ExclusivePublication publication;
    private final NetworkPublication sender;
    private final StreamPair.Output output;
    private final int termBytes;
    private long limit;
    private long lastProbeNs = System.nanoTime();

    OutboundPublication(
            EmbeddedDriver driver, SendEndpoint endpoint, ExclusivePublication publication, StreamPair.Output output) {
        this.driver = driver;
        this.endpoint = endpoint;
        this.publication = publication;
        this.output = output;
        sender = endpoint.publication();
        termBytes = publication.termBufferLength();
    }

    /** The end of what has been sent. */
    public long position() {
        return publication.position();
    }

    /** As {@link Channel#nextPosition}. A frame that does not fit in the term starts the next one. */
    public long nextPosition(int length) {
        long position = publication.position();
        long leftInTerm = termBytes - (position & (termBytes - 1));
        return frameBytes(length) > leftInTerm ? position + leftInTerm : position;
    }

    /** Takes an authentic status frame with this position, and returns false if it claims more than was sent. */
    public boolean onStatus(UnsafeBuffer datagram, long position) {
        if (position < 0 || position > publication.position()) {
            return false;
        }
        limit = Math.max(limit, position + StreamLayout.window(termBytes));
        endpoint.feedStatus(datagram);
        // Cleans the log a little with each status. Otherwise all clients' logs would be cleaned during one tick.
        DriverInternals.updateLimit(sender);
        return true;
    }

    /** As {@link Channel#send}. */
    public boolean send(DirectBuffer buffer, int offset, int length) {
        if (length < 0 || length > Channel.MAX_BYTES) {
            throw new IllegalArgumentException("A datagram has 0 to " + Channel.MAX_BYTES + " bytes, not " + length);
        }
        long nowNs = System.nanoTime();
        if (nextPosition(length) + frameBytes(length) > limit) {
            probe(nowNs);
            return false;
        }
        for (int i = 0; i < MAX_OFFERS; i++) {
            long result = publication.offer(buffer, offset, length);
            if (result >= 0) {
                return DriverInternals.send(sender, nowNs) > 0 && endpoint.wasSent();
            } else if (result == Publication.ADMIN_ACTION) {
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
            output.sendTagged(AeronFrameType.HEARTBEAT, publication.position());
        }
    }

    private static int frameBytes(int length) {
        return BitUtil.align(DataHeaderFlyweight.HEADER_LENGTH + length, FrameDescriptor.FRAME_ALIGNMENT);
    }
}
