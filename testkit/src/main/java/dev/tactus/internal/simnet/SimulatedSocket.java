package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.AddressLookup;
import dev.tactus.internal.platform.DatagramHandler;
import dev.tactus.internal.platform.DatagramHandlers;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.platform.PlainSocket;
import java.net.InetSocketAddress;
import java.util.List;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** One UDP port of a machine. */
final class SimulatedSocket implements PlainSocket {
    final SimulatedInterface machine;
    final DatagramHandlers handlers = new DatagramHandlers();

    /** Who reads it, or null while the port is only reserved. */
    @Nullable
    SimulatedPlatform reader;

    private final SimulatedNetwork network;
    private InetSocketAddress address;
    private InetSocketAddress loopback;

    SimulatedSocket(SimulatedNetwork network, SimulatedInterface machine, int port) {
        this.network = network;
        this.machine = machine;
        address = new InetSocketAddress(machine.address, port);
        loopback = new InetSocketAddress(SimulatedAddresses.LOOPBACK, port);
        machine.sockets.add(this);
        network.routing.sockets.put(address, this);
    }

    /** Its address on the machine's own network. */
    InetSocketAddress address() {
        return address;
    }

    InetSocketAddress loopback() {
        return loopback;
    }

    /** Moves to a port at the machine's present address. */
    void bind(int port) {
        network.routing.sockets.remove(address, this);
        address = new InetSocketAddress(machine.address, port);
        loopback = new InetSocketAddress(SimulatedAddresses.LOOPBACK, port);
        network.routing.sockets.put(address, this);
    }

    void close() {
        network.routing.sockets.remove(address, this);
        machine.sockets.remove(this);
    }

    @Override
    public boolean send(DirectBuffer datagram, int offset, int length, InetSocketAddress to) {
        if (length > ExtensionFrame.MAX_BYTES) {
            throw new IllegalArgumentException(
                    "A datagram has " + ExtensionFrame.MAX_BYTES + " bytes at most, not " + length);
        }
        if (reader != null && reader.isStopped()) {
            return false;
        }
        network.routing.send(this, datagram, offset, length, to);
        return true;
    }

    @Override
    public Runnable listen(ExtensionFrame kind, DatagramHandler handler) {
        return handlers.add(kind, handler);
    }

    @Override
    public List<InetSocketAddress> localAddresses() {
        return List.of(address);
    }

    @Override
    public AddressLookup lookUp(String hostAndPort) {
        return SimulatedAddresses.lookUp(hostAndPort);
    }
}
