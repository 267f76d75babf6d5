package dev.tactus.rig;

import dev.tactus.config.Idle;
import dev.tactus.internal.address.UdpSockets;
import dev.tactus.internal.loop.SocketWaiter;
import dev.tactus.internal.platform.Agent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.agrona.CloseHelper;

/** A UDP proxy that acts as a NAT before a loopback server. It records every datagram, and can drop or change any. */
public final class LossyProxy implements AutoCloseable {
    /** One datagram, on its way to the server or from it. */
    @SuppressWarnings("ArrayRecordComponent") // Tests read and compare the bytes themselves.
    public record Packet(boolean isUp, byte[] bytes) {}

    private final DatagramChannel front = UdpSockets.listen("127.0.0.1", 0);
    private final SocketWaiter waiter = new SocketWaiter(Idle.SLEEP);
    private final Map<SocketAddress, DatagramChannel> backs = new HashMap<>();
    private final List<DatagramChannel> retired = new ArrayList<>();
    private final Queue<Packet> capture = new ConcurrentLinkedQueue<>();
    private final Set<SocketAddress> clients = ConcurrentHashMap.newKeySet();
    private final ByteBuffer buffer = ByteBuffer.allocate(2048);
    private final CompletableFuture<Void> ended;
    private final int serverPort;
    private volatile Function<Packet, List<byte[]>> rule = packet -> List.of(packet.bytes());
    private volatile boolean rebinds;
    private volatile boolean closed;

    public LossyProxy(int serverPort) throws IOException {
        this.serverPort = serverPort;
        waiter.register(front, front);
        ended = CompletableFuture.runAsync(this::run, body -> new Thread(body, "proxy").start());
    }

    public String address() {
        return "127.0.0.1:" + front.socket().getLocalPort();
    }

    public List<Packet> capture() {
        return List.copyOf(capture);
    }

    /** The sockets that clients have sent from. */
    public Set<SocketAddress> clients() {
        return Set.copyOf(clients);
    }

    /** Sets the rule that maps each datagram to the datagrams that are forwarded in its place. */
    public void rule(Function<Packet, List<byte[]>> value) {
        rule = value;
    }

    public void cut(boolean isCut) {
        rule(packet -> isCut ? List.of() : List.of(packet.bytes()));
    }

    /** Forgets every mapping, as a router does when it restarts: the server then sees its clients at new ports. */
    public void rebind() {
        rebinds = true;
        waiter.wake();
        Await.until("the mappings are forgotten", () -> !rebinds);
    }

    @Override
    public void close() {
        closed = true;
        waiter.wake();
        ended.join();
    }

    private void run() {
        try (front;
                waiter) {
            while (!closed) {
                waiter.await(
                        Agent.NEVER, Agent.NEVER, key -> forward((DatagramChannel) key.channel(), key.attachment()));
                if (rebinds) {
                    rebinds = false;
                    // They stay open, so that no new mapping can get an old port.
                    retired.addAll(backs.values());
                    backs.clear();
                }
            }
            CloseHelper.closeAll(backs.values());
            CloseHelper.closeAll(retired);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void forward(DatagramChannel socket, Object attachment) {
        try {
            for (SocketAddress from = socket.receive(buffer.clear());
                    from != null;
                    from = socket.receive(buffer.clear())) {
                if (!(attachment instanceof SocketAddress client)) {
                    clients.add(from);
                    pass(true, back(from), new InetSocketAddress(InetAddress.getLoopbackAddress(), serverPort));
                } else if (!retired.contains(socket)) {
                    pass(false, front, client);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void pass(boolean isUp, DatagramChannel out, SocketAddress to) throws IOException {
        Packet packet = new Packet(isUp, Arrays.copyOf(buffer.array(), buffer.position()));
        // Decided first, so that a test which has seen a packet may change the rule for the next.
        List<byte[]> passed = rule.apply(packet);
        capture.add(packet);
        for (byte[] bytes : passed) {
            out.send(ByteBuffer.wrap(bytes), to);
        }
    }

    private DatagramChannel back(SocketAddress mapping) throws IOException {
        DatagramChannel back = backs.get(mapping);
        if (back == null) {
            back = DatagramChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            back.socket().setReceiveBufferSize(1 << 20);
            waiter.register(back, mapping);
            backs.put(mapping, back);
        }
        return back;
    }
}
