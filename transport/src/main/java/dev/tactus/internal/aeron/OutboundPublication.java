package dev.tactus.internal.aeron;

import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.gate.StreamLayout;
import dev.tactus.internal.platform.Channel;
import io.aeron.ExclusivePublication;
import io.aeron.Publication;
import io.aeron.driver.NetworkPublication;
import io.aeron.logbuffer.FrameDescriptor;
import io.aeron.protocol.DataHeaderFlyweight;
import java.net.InetSocketAddress;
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

    private final EndpointPair endpoints;
    private final ExclusivePublication publication;
    private final NetworkPublication sender;
    private final InetSocketAddress target;
    private final int termBytes;
    private long limit;
    private long lastProbeNs = System.nanoTime();

    OutboundPublication(EndpointPair endpoints, ExclusivePublication publication, InetSocketAddress target) {
        this.endpoints = endpoints;
        this.publication = publication;
        this.target = target;
        sender = endpoints.control.newest();
        termBytes = publication.termBufferLength();
    }

    /** Whether a status frame has arrived from the peer. */
    public boolean isConnected() {
        return limit > 0;
    }

    /** Whether a frame names this stream and comes from the address that it is tied to. */
    public boolean owns(UnsafeBuffer datagram, InetSocketAddress from) {
        return AeronFrameParser.sessionId(datagram) == publication.sessionId()
                && AeronFrameParser.streamId(datagram) == publication.streamId()
                && from.equals(target);
    }

    /** Takes a status frame of this stream, and returns false if it claims more than was sent. */
    public boolean onStatus(UnsafeBuffer datagram) {
        int terms = AeronFrameParser.termId(datagram) - publication.initialTermId();
        long position = (long) terms * termBytes + AeronFrameParser.termOffset(datagram);
        if (position < 0 || position > publication.position()) {
            return false;
        }
        limit = Math.max(limit, position + StreamLayout.window(termBytes));
        endpoints.control.feedStatus(datagram, target);
        // Cleans the log a little with each status. Otherwise all clients' logs would be cleaned during one tick.
        DriverInternals.updateLimit(sender);
        return true;
    }

    /** As {@link Channel#send}. */
    public boolean send(DirectBuffer buffer, int offset, int length) {
        if (length < 0 || length > Channel.MAX_BYTES) {
            throw new IllegalArgumentException("A datagram has 0 to " + Channel.MAX_BYTES + " bytes, not " + length);
        }
        int bytes = BitUtil.align(DataHeaderFlyweight.HEADER_LENGTH + length, FrameDescriptor.FRAME_ALIGNMENT);
        int leftInTerm = termBytes - publication.termOffset();
        long nowNs = System.nanoTime();
        if (publication.position() + bytes + (bytes > leftInTerm ? leftInTerm : 0) > limit) {
            probe(nowNs);
            return false;
        }
        for (int i = 0; i < MAX_OFFERS; i++) {
            long result = publication.offer(buffer, offset, length);
            if (result >= 0) {
                return DriverInternals.send(sender, nowNs) > 0 && endpoints.control.wasSent();
            } else if (result == Publication.ADMIN_ACTION) {
                DriverInternals.send(sender, nowNs);
            } else {
                DriverInternals.updateLimit(sender);
            }
        }
        return false;
    }

    /** Offers a client's stream to the server, with the server's cookie or 0. */
    public void sendSetup(int cookie) {
        endpoints.control.sendOwn(
                endpoints.writer.upSetup(
                        publication.sessionId(), publication.streamId(), publication.initialTermId(), cookie),
                target);
    }

    /** Sends one end-of-stream frame, and frees the log soon. */
    public void close() {
        if (isConnected()) {
            sendPosition(DataHeaderFlyweight.BEGIN_END_AND_EOS_FLAGS);
        }
        endpoints.driver.closeSoon(publication::revoke);
    }

    /**
     * Sends a heartbeat to ask for a new status, because the window is full: either the data or the last status was
     * lost. The driver's own heartbeat would come 100 ms later.
     */
    private void probe(long nowNs) {
        if (nowNs - lastProbeNs >= PROBE_NS) {
            lastProbeNs = nowNs;
            sendPosition(DataHeaderFlyweight.BEGIN_AND_END_FLAGS);
        }
    }

    private void sendPosition(short flags) {
        long position = publication.position();
        int termId = publication.initialTermId() + (int) (position / termBytes);
        int termOffset = (int) (position % termBytes);
        endpoints.control.sendOwn(
                endpoints.writer.heartbeat(publication.sessionId(), publication.streamId(), termId, termOffset, flags),
                target);
    }
}
