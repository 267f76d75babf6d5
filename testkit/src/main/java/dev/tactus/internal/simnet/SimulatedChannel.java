package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.Lane;
import java.net.InetAddress;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** The two endpoints of a channel. A datagram between them passes the client's tap and then one of its routes. */
final class SimulatedChannel {
    static final DirectBuffer NO_BYTES = new UnsafeBuffer(new byte[0]);

    private static final int AERON_HEADER_BYTES = 32;
    private static final int AERON_ALIGNMENT = 32;
    private static final int UDP_AND_IP_HEADER_BYTES = 28;

    final Lane lane;
    final InetAddress address;
    final ChannelEndpoint clientEnd;
    private final ChannelEndpoint serverEnd;
    private final ClientNode node;
    private final SimulatedNetwork network;
    private final int addressChanges;

    SimulatedChannel(SimulatedNetwork network, ClientNode node, Lane lane) {
        this.network = network;
        this.node = node;
        this.lane = lane;
        address = node.address();
        addressChanges = node.addressChanges;
        clientEnd = new ChannelEndpoint(node.platform(), this, true);
        serverEnd = new ChannelEndpoint(network.server().platform(), this, false);
    }

    /** Whether the client has changed its address since it dialled, after which the channel delivers nothing. */
    boolean isStale() {
        return addressChanges != node.addressChanges;
    }

    void send(boolean up, DirectBuffer buffer, int offset, int length) {
        DatagramTap tap = node.tap;
        if (tap != null) {
            byte[] bytes = new byte[length];
            buffer.getBytes(offset, bytes);
            if (!tap.passes(new CapturedDatagram(this, up, bytes))) {
                return;
            }
        }
        route(up, SimulatedDatagram.DATA, buffer, offset, length);
    }

    void sendCode(boolean up, int code) {
        route(up, code, NO_BYTES, 0, 0);
    }

    /** Makes a datagram arrive after a delay, whatever the conditions. */
    void deliver(boolean up, int code, DirectBuffer bytes, long delayNs) {
        long arrivalNs = network.scheduler.nowNs() + delayNs;
        network.datagrams.send(up ? serverEnd : clientEnd, arrivalNs, code, bytes, 0, bytes.capacity());
    }

    private void route(boolean up, int code, DirectBuffer buffer, int offset, int length) {
        if (isStale()) {
            return;
        }
        Route route = up ? node.up() : node.down();
        int lineBytes = BitUtil.align(AERON_HEADER_BYTES + length, AERON_ALIGNMENT) + UDP_AND_IP_HEADER_BYTES;
        int copies = route.send(lineBytes, network.scheduler.nowNs());
        for (int copy = 0; copy < copies; copy++) {
            network.datagrams.send(up ? serverEnd : clientEnd, route.arrivalNs(copy), code, buffer, offset, length);
        }
    }
}
