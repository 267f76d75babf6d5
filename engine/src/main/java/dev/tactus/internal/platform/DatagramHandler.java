package dev.tactus.internal.platform;

import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;

/** Takes plain datagrams, on the network thread. */
@FunctionalInterface
public interface DatagramHandler {
    /**
     * A whole datagram has arrived, with its header. The bytes are valid during the call, and the source may be forged.
     *
     * @param nowNs the platform's time
     * @return false if the datagram is malformed or not meant for this handler
     */
    boolean onDatagram(DirectBuffer datagram, int offset, int length, InetSocketAddress source, long nowNs);
}
