package dev.tactus.bench.harness;

import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.DatagramChannel;
import java.util.List;

/** Opens non-blocking UDP sockets with large buffers. */
public final class BenchSockets {
    private static final int BUFFER_BYTES = 4 << 20;
    private static final int PAIR_ATTEMPTS = 50;

    private BenchSockets() {}

    /** Binds a port and the next. Port 0 picks a free pair. */
    public static List<DatagramChannel> bindPair(InetSocketAddress address) throws IOException {
        for (int attempt = 1; ; attempt++) {
            DatagramChannel first = open(socket -> socket.bind(address));
            try {
                int port = first.socket().getLocalPort() + 1;
                if (port > 0xFFFF) {
                    throw new BindException("No port follows 65535");
                }
                return List.of(first, open(socket -> socket.bind(new InetSocketAddress(address.getAddress(), port))));
            } catch (IOException e) {
                first.close();
                if (address.getPort() != 0 || attempt == PAIR_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /** Binds one port. */
    public static DatagramChannel bind(InetSocketAddress address) throws IOException {
        return open(socket -> socket.bind(address));
    }

    /** Opens a socket that exchanges datagrams with one address only. */
    public static DatagramChannel connect(InetSocketAddress address) throws IOException {
        return open(socket -> socket.connect(address));
    }

    private static DatagramChannel open(Step step) throws IOException {
        DatagramChannel socket = DatagramChannel.open();
        try {
            socket.setOption(StandardSocketOptions.SO_RCVBUF, BUFFER_BYTES);
            socket.setOption(StandardSocketOptions.SO_SNDBUF, BUFFER_BYTES);
            step.apply(socket);
            socket.configureBlocking(false);
            return socket;
        } catch (IOException | RuntimeException e) {
            socket.close();
            throw e;
        }
    }

    private interface Step {
        void apply(DatagramChannel socket) throws IOException;
    }
}
