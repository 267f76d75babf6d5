package dev.tactus.internal.platform;

import java.net.InetAddress;
import org.agrona.DirectBuffer;

/**
 * Unreliable datagrams both ways between one client and the server. They may be lost, repeated or reordered. Only the
 * network thread uses a channel, from its agent or from a receiver, and no method calls back into either.
 */
public interface Channel {
    /** The largest datagram. With Aeron's header it makes a UDP payload of 1,184 bytes. */
    int MAX_BYTES = 1152;

    /** Whether both directions are connected, which on the server also proves the peer's address. */
    boolean isOpen();

    /**
     * Puts a datagram on the wire before returning, without blocking or allocating.
     *
     * @return false if the channel is not open or cannot take it now
     */
    boolean send(DirectBuffer buffer, int offset, int length);

    /** The peer's address. Only the server asks. */
    InetAddress address();

    /** On the server, lifts the limits on number and lifetime that apply to a channel before admission. */
    void admit();

    /** Releases the channel, and calls its receiver no more. A second call does nothing. */
    void close();
}
