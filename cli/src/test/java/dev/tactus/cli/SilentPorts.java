package dev.tactus.cli;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;

/** Holds both of a server's ports, so that a client's packets reach nobody else. */
record SilentPorts(DatagramSocket first, DatagramSocket second) implements AutoCloseable {
    static SilentPorts open() throws IOException {
        InetAddress loopback = InetAddress.getByName("127.0.0.1");
        for (int attempt = 1; ; attempt++) {
            DatagramSocket first = new DatagramSocket(0, loopback);
            try {
                return new SilentPorts(first, new DatagramSocket(first.getLocalPort() + 1, loopback));
            } catch (IOException | IllegalArgumentException e) {
                first.close();
                if (attempt == 20) {
                    throw e;
                }
            }
        }
    }

    String address() {
        return "127.0.0.1:" + first.getLocalPort();
    }

    @Override
    public void close() {
        first.close();
        second.close();
    }
}
