package dev.tactus.internal.loop;

import dev.tactus.internal.thread.OwnedBy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import org.agrona.BufferUtil;
import org.agrona.concurrent.UnsafeBuffer;

/** Reads one socket's datagrams into a reused buffer, and passes each to a handler. */
@OwnedBy(OwnedBy.Role.NETWORK)
public final class SocketReader implements AutoCloseable {
    /** Longer datagrams are cut to this, which is more than any valid one has. */
    private static final int BUFFER_BYTES = 1280;
    /** Bounds how long a flood keeps the loop from a tick. */
    private static final int BATCH = 64;

    /** Takes one datagram. The bytes are valid during the call. */
    @FunctionalInterface
    public interface Handler {
        /** The datagram starts at offset 0. */
        void onDatagram(UnsafeBuffer datagram, int length, InetSocketAddress source, long nowNs);
    }

    final AgentTask task;

    private final ByteBuffer bytes = BufferUtil.allocateDirectAligned(BUFFER_BYTES, 64);
    private final UnsafeBuffer datagram = new UnsafeBuffer(bytes);
    private final DatagramChannel socket;
    private final Handler handler;
    private boolean closed;

    SocketReader(DatagramChannel socket, AgentTask task, Handler handler) {
        this.socket = socket;
        this.task = task;
        this.handler = handler;
    }

    /**
     * Reads a batch of the waiting datagrams.
     *
     * @return whether more may be waiting
     */
    boolean drain() {
        for (int i = 0; i < BATCH && !closed; i++) {
            InetSocketAddress source;
            try {
                source = (InetSocketAddress) socket.receive(bytes.clear());
            } catch (SocketException e) {
                // An ICMP error about an earlier send. It can be forged, so it is ignored and timeouts detect the loss.
                continue;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            if (source == null) {
                return false;
            }
            if (task.isActive()) {
                handler.onDatagram(datagram, bytes.position(), source, System.nanoTime());
            }
        }
        return !closed;
    }

    /** Closes the socket. The handler may call this. */
    @Override
    public void close() {
        closed = true;
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
