package dev.tactus.internal.platform;

import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;

/** Sends plain datagrams from one socket. */
@FunctionalInterface
public interface DatagramSender {
    /**
     * Puts a datagram of up to {@link ExtensionFrame#MAX_BYTES} on the wire, without blocking or allocating.
     *
     * @return false if the system did not take it, which counts as a loss
     */
    boolean send(DirectBuffer datagram, int offset, int length, InetSocketAddress to);
}
