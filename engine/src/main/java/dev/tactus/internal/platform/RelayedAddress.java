package dev.tactus.internal.platform;

import java.net.InetSocketAddress;
import java.net.SocketAddress;
import org.agrona.DirectBuffer;

/** A guest as a server reaches it through a relay. It is never serialised, and equals no direct address. */
public abstract class RelayedAddress extends SocketAddress {
    private static final long serialVersionUID = 1;

    /** The address that limits and cookies apply to: a direct one itself, and a guest's own rather than its relay's. */
    public static InetSocketAddress originOf(SocketAddress address) {
        return address instanceof RelayedAddress guest ? guest.origin() : (InetSocketAddress) address;
    }

    /** The guest's address as the relay saw it, or the stand-in for a hidden one. */
    public abstract InetSocketAddress origin();

    /** Sends a datagram of a channel through the relay, and returns whether the system took it. */
    public abstract boolean send(DirectBuffer datagram, int offset, int length);
}
