package dev.tactus.internal.platform;

import java.net.InetAddress;
import org.agrona.DirectBuffer;

/**
 * Unreliable datagrams both ways between one client and the server. They may be lost, repeated or reordered. Only the
 * network thread uses a channel, from its agent or from a receiver, and no method calls back into either.
 */
public interface Channel {
    /** The smallest datagram. Its first bytes travel in the 8 that Aeron's header leaves to the application. */
    int MIN_BYTES = 8;

    /** The largest datagram. With Aeron's header it makes a UDP payload of 1,152 bytes, which leaves 48 under 1,200. */
    int MAX_BYTES = 1128;

    /** That UDP payload. */
    int MAX_FRAME_BYTES = 1152;

    /** Whether both directions are connected, which on the server also proves the peer's address. */
    boolean isOpen();

    /**
     * Puts a datagram on the wire before returning, without blocking or allocating.
     *
     * @return false if the channel is not open or cannot take it now
     */
    boolean send(DirectBuffer buffer, int offset, int length);

    /**
     * Where the next datagram will lie in the channel, if it has this length. The position travels in clear, so a link
     * seals it with its packet. It is 0 on a channel that numbers nothing.
     */
    default long nextPosition(int length) {
        return 0;
    }

    /** The position that came with the datagram that the receiver is being given. */
    default long arrivalPosition() {
        return 0;
    }

    /**
     * The datagram that the receiver is being given has opened under the link's key, and is no replay. Only such a
     * datagram advances the channel, and only the newest so far can move it to the address that it came from.
     */
    default void onAuthentic(boolean isNewest) {}

    /** From now on, the channel tags its own frames with this key and ignores the peer's unless they are tagged. */
    default void secure(ChannelKey key) {}

    /** The address that the peer has last proved. Only the server asks. */
    InetAddress address();

    /** On the server, whether the client opened the channel through a relay, whichever path it has now. */
    default boolean isInvited() {
        return false;
    }

    /** On the server, lifts the limits on number and lifetime that apply to a channel before admission. */
    void admit();

    /** Releases the channel, and calls its receiver no more. A second call does nothing. */
    void close();
}
