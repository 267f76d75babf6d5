package dev.tactus.internal.discovery;

import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.query.StatusSearch;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.ServerInfo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.security.SecureRandom;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Runs a {@link StatusSearch} on a blocking socket. One thread asks and receives; any may read the list or close. */
@ThreadSafe
final class QuerySocket implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(QuerySocket.class.getName());

    private final StatusSearch search = new StatusSearch(new SecureRandom()::nextLong);
    private final byte[] bytes = new byte[ExtensionFrame.MAX_BYTES];
    private final DatagramPacket packet = new DatagramPacket(bytes, bytes.length);
    private final DatagramSocket socket;

    QuerySocket(boolean broadcasts) {
        try {
            socket = new DatagramSocket();
            socket.setBroadcast(broadcasts);
        } catch (SocketException e) {
            throw new UncheckedIOException("Cannot open a UDP socket: " + e.getMessage(), e);
        }
    }

    /** Sends a request to each address. One that cannot be reached does not keep the others from being asked. */
    synchronized void ask(List<InetSocketAddress> targets) {
        for (InetSocketAddress target : targets) {
            DirectBuffer request = search.request(System::nanoTime);
            request.getBytes(0, bytes, 0, request.capacity());
            packet.setSocketAddress(target);
            packet.setLength(request.capacity());
            try {
                socket.send(packet);
            } catch (IOException | UnsupportedOperationException | IllegalArgumentException e) {
                // The unchecked ones are for an IPv6 address in a JVM without IPv6.
                LOG.log(Level.DEBUG, "Cannot send a query to " + target, e);
            }
        }
    }

    /** Waits for one datagram, and returns false once the deadline has passed or the socket is closed. */
    boolean receive(long deadlineNs) {
        long leftNs = deadlineNs - System.nanoTime();
        if (leftNs <= 0 || socket.isClosed()) {
            return false;
        }
        try {
            socket.setSoTimeout((int) TimeUnit.NANOSECONDS.toMillis(leftNs) + 1);
            packet.setLength(bytes.length);
            socket.receive(packet);
        } catch (SocketTimeoutException e) {
            return false;
        } catch (IOException e) {
            // Either the socket was closed, or this is an ICMP error about an earlier request.
            return !socket.isClosed();
        }
        long nowNs = System.nanoTime();
        synchronized (this) {
            search.onDatagram(
                    new UnsafeBuffer(bytes),
                    0,
                    packet.getLength(),
                    (InetSocketAddress) packet.getSocketAddress(),
                    nowNs);
        }
        return true;
    }

    synchronized List<ServerInfo> servers() {
        return search.servers(System.nanoTime());
    }

    boolean isClosed() {
        return socket.isClosed();
    }

    @Override
    public void close() {
        socket.close();
    }
}
