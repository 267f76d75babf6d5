package dev.tactus.internal.platform;

import java.net.InetSocketAddress;
import java.util.List;

/**
 * The one socket of a server or client, for the {@link ExtensionFrame}s that travel beside its channels. A reply that a
 * handler sends leaves from the address at which the request arrived. Only the network thread uses it, or the creating
 * thread before the platform starts.
 */
public interface PlainSocket extends DatagramSender {
    /**
     * Passes the datagrams of one kind to a handler, until the returned action runs. Handlers of one kind are asked in
     * turn, and what none takes counts as dropped.
     */
    Runnable listen(ExtensionFrame kind, DatagramHandler handler);

    /**
     * Where a machine on the same network may reach this socket, without loopback unless it is bound to that. Any thread
     * may ask, and the system may take many milliseconds to answer.
     */
    List<InetSocketAddress> localAddresses();

    /**
     * Prepares to look a name up.
     *
     * @throws IllegalArgumentException if the text is no address
     */
    AddressLookup lookUp(String hostAndPort);
}
