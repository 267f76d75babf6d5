package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.Lane;
import java.net.InetAddress;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** The two ends of a channel, and the way between them: past the client's tap and over its routes. */
final class Connection {
    static final DirectBuffer NO_BYTES = new UnsafeBuffer(new byte[0]);

    private static final int AERON_HEADER_BYTES = 32;
    private static final int AERON_ALIGNMENT = 32;
    private static final int UDP_AND_IP_HEADER_BYTES = 28;

    final Lane lane;
    final InetAddress address;
    final End clientEnd;
    private final End serverEnd;
    private final ClientNode node;
    private final Network network;
    private final int moves;

    Connection(Network network, ClientNode node, Lane lane) {
        this.network = network;
        this.node = node;
        this.lane = lane;
        address = node.address();
        moves = node.moves;
        clientEnd = new End(node.machine(), this, true);
        serverEnd = new End(network.server().machine(), this, false);
    }

    /** Whether the client has changed its address since it dialled. */
    boolean isDead() {
        return moves != node.moves;
    }

    void send(boolean up, DirectBuffer buffer, int offset, int length) {
        Tap tap = node.tap;
        if (tap != null) {
            byte[] bytes = new byte[length];
            buffer.getBytes(offset, bytes);
            if (!tap.passes(new Captured(this, up, bytes))) {
                return;
            }
        }
        route(up, Datagram.DATA, buffer, offset, length);
    }

    void sendCode(boolean up, int code) {
        route(up, code, NO_BYTES, 0, 0);
    }

    /** Makes a datagram arrive after a delay, whatever the conditions. */
    void deliver(boolean up, int code, DirectBuffer bytes, long delayNs) {
        long arrivalNs = network.timeline.nowNs() + delayNs;
        network.datagrams.send(up ? serverEnd : clientEnd, arrivalNs, code, bytes, 0, bytes.capacity());
    }

    private void route(boolean up, int code, DirectBuffer buffer, int offset, int length) {
        if (isDead()) {
            return;
        }
        Route route = up ? node.up() : node.down();
        int lineBytes = BitUtil.align(AERON_HEADER_BYTES + length, AERON_ALIGNMENT) + UDP_AND_IP_HEADER_BYTES;
        int copies = route.send(lineBytes, network.timeline.nowNs());
        for (int copy = 0; copy < copies; copy++) {
            network.datagrams.send(up ? serverEnd : clientEnd, route.arrivalNs(copy), code, buffer, offset, length);
        }
    }
}
