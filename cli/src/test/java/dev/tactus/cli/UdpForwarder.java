package dev.tactus.cli;

import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.internal.loop.DaemonThreads;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Forwards a UDP port on loopback. It drops whatever comes from or goes to one of a set of ports, which may change. */
final class UdpForwarder implements AutoCloseable {
    private final Map<SocketAddress, DatagramSocket> bySender = new ConcurrentHashMap<>();
    private final DatagramSocket front = new DatagramSocket(BenchLoopback.address(0));
    private final InetSocketAddress target;
    private final Set<Integer> cutPorts;

    UdpForwarder(int target, Set<Integer> cutPorts) throws IOException {
        this.target = BenchLoopback.address(target);
        this.cutPorts = cutPorts;
        DaemonThreads.start("forwarder", () -> forward(front, null));
    }

    int port() {
        return front.getLocalPort();
    }

    @Override
    public void close() {
        front.close();
        bySender.values().forEach(DatagramSocket::close);
    }

    /** Forwards to the target, or with a sender, the target's answers to that. */
    private void forward(DatagramSocket from, @Nullable InetSocketAddress sender) {
        DatagramPacket packet = new DatagramPacket(new byte[2048], 2048);
        try {
            while (true) {
                packet.setLength(2048);
                from.receive(packet);
                InetSocketAddress far = sender != null ? sender : (InetSocketAddress) packet.getSocketAddress();
                if (!cutPorts.contains(far.getPort()) && !cutPorts.contains(target.getPort())) {
                    packet.setSocketAddress(sender != null ? sender : target);
                    (sender != null ? front : socketOf(far)).send(packet);
                }
            }
        } catch (IOException e) {
            // The forwarder has closed.
        }
    }

    private DatagramSocket socketOf(InetSocketAddress sender) throws IOException {
        if (!bySender.containsKey(sender)) {
            DatagramSocket back = new DatagramSocket(BenchLoopback.address(0));
            bySender.put(sender, back);
            DaemonThreads.start("forwarder", () -> forward(back, sender));
        }
        return bySender.get(sender);
    }
}
