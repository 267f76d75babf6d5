package dev.tactus.bench.relay;

import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.BenchSockets;
import dev.tactus.internal.address.UdpSockets;
import dev.tactus.internal.relay.RelayDatagram;
import dev.tactus.internal.relay.RelayPort;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** A socket on loopback that stands for a host or guest, without a game, a cipher or Aeron. */
final class BarePeer implements RelayPort, AutoCloseable {
    private final ByteBuffer bytes = ByteBuffer.allocateDirect(RelayDatagram.MAX_BYTES);
    private final UnsafeBuffer buffer = new UnsafeBuffer(bytes);
    private final DatagramChannel socket = BenchSockets.bind(BenchLoopback.address(0));
    private final InetSocketAddress relay;

    BarePeer(InetSocketAddress relay) throws IOException {
        this.relay = relay;
    }

    InetSocketAddress address() {
        return BenchLoopback.address(socket.socket().getLocalPort());
    }

    /** Holds what was last received, or what is to be sent. */
    UnsafeBuffer buffer() {
        return buffer;
    }

    /** The length of what was last received. */
    int length() {
        return bytes.position();
    }

    /** Reads a datagram into the buffer, and gives its sender, or null if there is none. */
    @Nullable
    InetSocketAddress receive() throws IOException {
        return (InetSocketAddress) socket.receive(bytes.clear());
    }

    void sendBuffer(int length, InetSocketAddress to) {
        UdpSockets.send(socket, bytes.clear().limit(length), to);
    }

    @Override
    public void send(DirectBuffer datagram, int offset, int length) {
        buffer.putBytes(0, datagram, offset, length);
        sendBuffer(length, relay);
    }

    @Override
    public long randomLong() {
        return ThreadLocalRandom.current().nextLong();
    }

    @Override
    public Executor keyWork() {
        return Runnable::run;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
