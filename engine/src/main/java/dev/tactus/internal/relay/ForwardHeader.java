package dev.tactus.internal.relay;

import dev.tactus.internal.relaycodec.ForwardEncoder;
import org.agrona.MutableDirectBuffer;

/**
 * Writes what precedes a channel's datagram on its way through a relay. It has one length in all directions, so the
 * relay rewrites it in place and sends no more than it got. Not thread-safe.
 */
public final class ForwardHeader {
    /** The header's length. */
    public static final int BYTES = RelayDatagram.BODY_OFFSET + ForwardEncoder.BLOCK_LENGTH;

    private final ForwardEncoder encoder = new ForwardEncoder();

    /** Writes the header before a payload that starts {@link #BYTES} after the offset. */
    public void write(MutableDirectBuffer buffer, int offset, int payloadLength, long token, long guestId) {
        RelayDatagram.frame(buffer, offset, ForwardEncoder.TEMPLATE_ID, BYTES + payloadLength);
        encoder.wrap(buffer, offset + RelayDatagram.BODY_OFFSET).token(token).guestId(guestId);
        setSource(IpAddress.NONE, 0);
    }

    /** Adds the guest's address to the header that was just written. */
    public void setSource(IpAddress address, int port) {
        address.write(encoder.source(), port);
    }
}
