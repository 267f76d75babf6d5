package dev.tactus.internal.address;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.SocketOption;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import org.agrona.CloseHelper;

/**
 * The two UDP sockets of a server, or of one channel of a client.
 *
 * @param data where the peer's stream arrives
 * @param control where the own stream leaves, and its status arrives
 */
public record SocketPair(DatagramChannel data, DatagramChannel control) implements AutoCloseable {
    private static final int SERVER_BUFFER_BYTES = 4 << 20;
    private static final int CLIENT_BUFFER_BYTES = 1 << 20;
    private static final int MIN_BUFFER_BYTES = 64 << 10;
    private static final int MAX_PORT = 65_535;
    private static final int PAIR_ATTEMPTS = 100;

    /**
     * Binds {@code port} and {@code port + 1}, or any free pair if {@code port} is 0.
     *
     * @throws UncheckedIOException with a message for the person who runs the server
     */
    public static SocketPair listen(String bind, int port) {
        try {
            InetAddress address = local(bind);
            for (int attempt = 1; ; attempt++) {
                try {
                    return pair(address, port);
                } catch (BindException e) {
                    if (port != 0 || attempt == PAIR_ATTEMPTS) {
                        throw e;
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    /** Opens fresh sockets towards a server's first port. */
    public static SocketPair dial(InetSocketAddress server) throws IOException {
        DatagramChannel data = open(server.getAddress(), CLIENT_BUFFER_BYTES);
        DatagramChannel control = null;
        try {
            data.connect(new InetSocketAddress(server.getAddress(), server.getPort() + 1));
            control = open(server.getAddress(), CLIENT_BUFFER_BYTES);
            control.connect(server);
            return new SocketPair(data, control);
        } catch (IOException e) {
            CloseHelper.quietCloseAll(data, control);
            throw e;
        }
    }

    /** Sends without blocking, and returns whether the system took the datagram. An error counts as packet loss. */
    public static boolean send(DatagramChannel socket, ByteBuffer datagram, InetSocketAddress to) {
        try {
            return socket.send(datagram, to) > 0;
        } catch (IOException e) {
            return false;
        }
    }

    /** The local port of the data socket. */
    public int port() {
        return data.socket().getLocalPort();
    }

    @Override
    public void close() {
        CloseHelper.quietCloseAll(data, control);
    }

    private static InetAddress local(String bind) throws IOException {
        InetAddress address;
        try {
            address = InetAddress.getByName(bind);
        } catch (UnknownHostException e) {
            throw new IOException("Cannot listen on " + bind + ": it is no address, and no name that resolves", e);
        }
        try (DatagramChannel probe = open(address, MIN_BUFFER_BYTES)) {
            if (address.isMulticastAddress()) {
                throw new BindException("it is a multicast address");
            }
            probe.bind(new InetSocketAddress(address, 0));
        } catch (IOException e) {
            throw new IOException(
                    "Cannot listen on " + bind + ": it is not an address of this machine (" + e.getMessage() + ")", e);
        }
        return address;
    }

    private static SocketPair pair(InetAddress address, int port) throws IOException {
        DatagramChannel data = bind(address, port, port);
        try {
            int first = data.socket().getLocalPort();
            if (first == MAX_PORT) {
                throw new BindException("Cannot listen on UDP port " + first + ": a server also needs the next one");
            }
            return new SocketPair(data, bind(address, first + 1, first));
        } catch (IOException e) {
            data.close();
            throw e;
        }
    }

    private static DatagramChannel bind(InetAddress address, int port, int first) throws IOException {
        DatagramChannel socket = open(address, SERVER_BUFFER_BYTES);
        try {
            return socket.bind(new InetSocketAddress(address, port));
        } catch (SocketException e) {
            socket.close();
            String cause = String.valueOf(e.getMessage());
            String what = cause.contains("in use") ? " is already in use" : " cannot be used (" + cause + ")";
            throw (BindException) new BindException("UDP port " + port + " on " + address.getHostAddress() + what
                            + ". A server needs ports " + first + " and " + (first + 1) + "; set another port.")
                    .initCause(e);
        }
    }

    private static DatagramChannel open(InetAddress address, int bufferBytes) throws IOException {
        DatagramChannel socket;
        try {
            socket = DatagramChannel.open(
                    address instanceof Inet6Address ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET);
        } catch (UnsupportedOperationException e) {
            throw new IOException("IPv6 is not available", e);
        }
        try {
            enlarge(socket, StandardSocketOptions.SO_RCVBUF, bufferBytes);
            enlarge(socket, StandardSocketOptions.SO_SNDBUF, bufferBytes);
            socket.configureBlocking(false);
            return socket;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    /**
     * Halves the buffer size until it is accepted. Linux caps a size that is too large, but other systems refuse it.
     */
    private static void enlarge(DatagramChannel socket, SocketOption<Integer> option, int bytes) throws IOException {
        try {
            socket.setOption(option, bytes);
        } catch (SocketException e) {
            if (bytes <= MIN_BUFFER_BYTES) {
                throw e;
            }
            enlarge(socket, option, bytes / 2);
        }
    }
}
