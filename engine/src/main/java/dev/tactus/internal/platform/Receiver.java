package dev.tactus.internal.platform;

import org.agrona.DirectBuffer;

/** Takes what comes in on one channel, on the network thread. */
public interface Receiver {
    /** A datagram arrived. The bytes are valid during the call. */
    void onDatagram(DirectBuffer buffer, int offset, int length, long nowNs);

    /** A server with this other version of the protocol has answered a dial, so the channel will not open. */
    default void onOtherProtocol(int version) {}

    /** The platform gave the channel up. A peer that vanishes does not always cause this. */
    void onClosed(long nowNs);
}
