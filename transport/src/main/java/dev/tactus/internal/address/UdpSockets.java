package dev.tactus.internal.address;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.SocketOption;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Opens non-blocking UDP sockets with large buffers, and sends on them. */
public final class UdpSockets {
    private static final int SERVER_BUFFER_BYTES = 4 << 20;
    private static final int CLIENT_BUFFER_BYTES = 1 << 20;
    private static final int MIN_BUFFER_BYTES = 64 << 10;

    private UdpSockets() {}

    /**
     * Binds a server's port, or any free one if {@code port} is 0.
     *
     * @throws UncheckedIOException with a message for the person who runs the server
     */
    public static DatagramChannel listen(String bind, int port) {
        try {
            return bind(local(bind), port);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    /** Binds one address on the port of a wildcard socket. The port is shared only for that moment. */
    public static DatagramChannel listenBeside(DatagramChannel wildcard, InetAddress address) throws IOException {
        DatagramChannel socket = open(address, SERVER_BUFFER_BYTES);
        try {
            wildcard.setOption(StandardSocketOptions.SO_REUSEADDR, true);
            socket.setOption(StandardSocketOptions.SO_REUSEADDR, true);
            socket.bind(new InetSocketAddress(address, wildcard.socket().getLocalPort()));
            return socket.setOption(StandardSocketOptions.SO_REUSEADDR, false);
        } catch (IOException e) {
            socket.close();
            throw e;
        } finally {
            wildcard.setOption(StandardSocketOptions.SO_REUSEADDR, false);
        }
    }

    /**
     * Opens a client's socket, for IPv4 and IPv6. It is not connected, because that would tie it to the address that
     * the machine has now.
     */
    public static DatagramChannel forClient() throws IOException {
        DatagramChannel socket = prepare(DatagramChannel.open(), CLIENT_BUFFER_BYTES);
        try {
            return socket.bind(null);
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    /** Sends without blocking, and returns whether the system took the datagram. An error counts as packet loss. */
    public static boolean send(DatagramChannel socket, ByteBuffer datagram, InetSocketAddress to) {
        try {
            return socket.send(datagram, to) > 0;
        } catch (IOException | UnsupportedAddressTypeException e) {
            return false;
        }
    }

    /** The addresses at which other machines may reach a socket, IPv4 first. None if the system does not say. */
    public static List<InetSocketAddress> localAddresses(DatagramChannel socket) {
        try {
            InetSocketAddress bound = (InetSocketAddress) socket.getLocalAddress();
            if (!bound.getAddress().isAnyLocalAddress()) {
                return List.of(bound);
            }
            // A link-local IPv6 address means nothing without the other machine's own name for the interface.
            return addressesBeside(bound.getAddress())
                    .filter(address -> !address.isLoopbackAddress())
                    .filter(address -> address instanceof Inet4Address || !address.isLinkLocalAddress())
                    .sorted(Comparator.comparing(address -> address instanceof Inet6Address))
                    .map(address -> new InetSocketAddress(address, bound.getPort()))
                    .toList();
        } catch (IOException e) {
            return List.of();
        }
    }

    /** This machine's addresses that a socket on this wildcard serves. */
    public static Stream<InetAddress> addressesBeside(InetAddress wildcard) throws SocketException {
        return NetworkInterface.networkInterfaces()
                .flatMap(NetworkInterface::inetAddresses)
                .filter(address -> address instanceof Inet4Address || wildcard instanceof Inet6Address);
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

    private static DatagramChannel bind(InetAddress address, int port) throws IOException {
        DatagramChannel socket = open(address, SERVER_BUFFER_BYTES);
        try {
            return socket.bind(new InetSocketAddress(address, port));
        } catch (SocketException e) {
            socket.close();
            String cause = String.valueOf(e.getMessage());
            String what = cause.contains("in use") ? " is already in use" : " cannot be used (" + cause + ")";
            throw (BindException) new BindException(
                            "UDP port " + port + " on " + address.getHostAddress() + what + ". Set another port.")
                    .initCause(e);
        }
    }

    private static DatagramChannel open(InetAddress address, int bufferBytes) throws IOException {
        try {
            return prepare(
                    DatagramChannel.open(
                            address instanceof Inet6Address
                                    ? StandardProtocolFamily.INET6
                                    : StandardProtocolFamily.INET),
                    bufferBytes);
        } catch (UnsupportedOperationException e) {
            throw new IOException("IPv6 is not available", e);
        }
    }

    private static DatagramChannel prepare(DatagramChannel socket, int bufferBytes) throws IOException {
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
