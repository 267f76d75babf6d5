package dev.tactus.cli;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;

/** Holds a server's port, so that a client's packets reach nobody else. */
record SilentPort(DatagramSocket socket) implements AutoCloseable {
    static SilentPort open() throws IOException {
        return new SilentPort(new DatagramSocket(0, InetAddress.getByName("127.0.0.1")));
    }

    String address() {
        return "127.0.0.1:" + socket.getLocalPort();
    }

    @Override
    public void close() {
        socket.close();
    }
}
