package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.ClientPath;
import dev.tactus.internal.platform.Lane;
import java.net.InetSocketAddress;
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
    final ChannelEndpoint clientEnd;
    private final ChannelEndpoint serverEnd;
    private final ClientNode node;
    private final SimulatedNetwork network;
    private final int channelBreaks;
    private final UnsafeBuffer challengeBytes = new UnsafeBuffer(new byte[Long.BYTES]);
    private ClientPath<InetSocketAddress> path;
    private long challenges;

    SimulatedChannel(SimulatedNetwork network, ClientNode node, Lane lane) {
        this.network = network;
        this.node = node;
        this.lane = lane;
        channelBreaks = node.channelBreaks;
        path = newPath(node.socketAddress);
        clientEnd = new ChannelEndpoint(node.platform(), this, true);
        serverEnd = new ChannelEndpoint(network.server().platform(), this, false);
    }

    /** Where the server believes the client to be. */
    ClientPath<InetSocketAddress> path() {
        return path;
    }

    /** The client has proved this address while the channel opens. */
    void openFrom(InetSocketAddress source) {
        path = newPath(source);
    }

    /** Whether {@link ClientNode#breakChannels} was called since the dial, after which the channel delivers nothing. */
    boolean isBroken() {
        return channelBreaks != node.channelBreaks;
    }

    boolean isClientAt(InetSocketAddress address) {
        return node.socketAddress.equals(address);
    }

    /** The size of the UDP payload that carries so many of the engine's bytes. */
    static int payloadBytes(int length) {
        return BitUtil.align(AERON_HEADER_BYTES + length, AERON_ALIGNMENT);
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
        transmit(up, SimulatedDatagram.DATA, buffer, offset, length);
    }

    void sendCode(boolean up, int code) {
        transmit(up, code, NO_BYTES, 0, 0);
    }

    /** Sends the path's challenge to its candidate. */
    void challenge(int code) {
        challengeBytes.putLong(0, path.challenge());
        sendToCandidate(code, challengeBytes, 0, Long.BYTES);
    }

    void transmit(boolean up, int code, DirectBuffer buffer, int offset, int length) {
        if (!up) {
            sendToCandidate(code, buffer, offset, length);
        }
        route(up, up ? node.socketAddress : path.proven(), code, buffer, offset, length);
    }

    /** Makes a datagram arrive after a delay, whatever the conditions. */
    void deliver(boolean up, int code, DirectBuffer bytes, long delayNs) {
        long arrivalNs = network.scheduler.nowNs() + delayNs;
        network.datagrams.send(
                up ? serverEnd : clientEnd, arrivalNs, node.socketAddress, code, bytes, 0, bytes.capacity());
    }

    private ClientPath<InetSocketAddress> newPath(InetSocketAddress proven) {
        // Nobody guesses here, so challenges only have to differ.
        return new ClientPath<>(proven, () -> Long.reverse(++challenges));
    }

    private void sendToCandidate(int code, DirectBuffer buffer, int offset, int length) {
        InetSocketAddress candidate = path.chargeCandidate(payloadBytes(length));
        if (candidate != null) {
            route(false, candidate, code, buffer, offset, length);
        }
    }

    private void route(boolean up, InetSocketAddress address, int code, DirectBuffer buffer, int offset, int length) {
        if (isBroken() || !isClientAt(address)) {
            return;
        }
        Route route = up ? node.up() : node.down();
        int lineBytes = payloadBytes(length) + UDP_AND_IP_HEADER_BYTES;
        int copies = route.send(lineBytes, network.scheduler.nowNs());
        for (int copy = 0; copy < copies; copy++) {
            network.datagrams.send(
                    up ? serverEnd : clientEnd, route.arrivalNs(copy), address, code, buffer, offset, length);
        }
    }
}
