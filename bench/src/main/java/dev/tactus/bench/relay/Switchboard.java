package dev.tactus.bench.relay;

import dev.tactus.bench.relay.DelayLine.Exit;
import dev.tactus.bench.rig.Sockets;
import dev.tactus.internal.simnet.Route;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.LongAdder;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * Reads the relay's sockets and decides each datagram's fate. Like a NAT, it gives each client socket one of its own
 * towards the server. One thread uses it, but any may ask for the {@link #traffic} or {@link #set} the
 * conditions.
 */
final class Switchboard implements AutoCloseable {
    private static final int MAX_FLOWS = 4096;
    private static final long IDLE_NS = 60_000_000_000L;
    private static final long SWEEP_NS = 1_000_000_000L;
    private static final int READS_PER_TURN = 64;

    private final LongAdder dropped = new LongAdder();
    private final LongAdder overloaded = new LongAdder();
    private final Tally up = new Tally(new LongAdder(), new LongAdder());
    private final Tally down = new Tally(new LongAdder(), new LongAdder());
    private final DelayLine delayLine = new DelayLine(overloaded);
    private final ByteBuffer datagram = ByteBuffer.allocateDirect(1 << 16);
    private final Map<InetAddress, Host> hosts = new HashMap<>();
    private final Selector selector = Selector.open();
    private final List<Port> ports;
    private final SplittableRandom seeds;
    private volatile Conditions wanted;
    private Conditions conditions;
    private long sweptNs = System.nanoTime();

    private record Tally(LongAdder bytes, LongAdder datagrams) {}

    /** One of the two listening sockets, and the server's port behind it. */
    private record Port(DatagramChannel socket, InetSocketAddress server, Map<InetSocketAddress, Flow> flows) {}

    /** Nothing says which sockets belong to one client, so the rate limit is for each client address. */
    private record Host(Route up, Route down) {}

    private record Direction(Route line, Route path, Exit exit, Tally tally) {}

    private static final class Flow {
        final Direction up;
        final Direction down;
        final int headerBytes;
        long heardNs;

        Flow(Direction up, Direction down, InetAddress client) {
            this.up = up;
            this.down = down;
            headerBytes = 8 + (client instanceof Inet4Address ? 20 : 40);
        }
    }

    Switchboard(List<DatagramChannel> listening, InetSocketAddress server, Conditions conditions, long seed)
            throws IOException {
        this.conditions = conditions;
        wanted = conditions;
        seeds = new SplittableRandom(seed);
        InetSocketAddress second = new InetSocketAddress(server.getAddress(), server.getPort() + 1);
        ports = List.of(
                new Port(listening.get(0), server, new HashMap<>()),
                new Port(listening.get(1), second, new HashMap<>()));
        for (Port port : ports) {
            port.socket().register(selector, SelectionKey.OP_READ, port);
        }
    }

    DelayLine delayLine() {
        return delayLine;
    }

    void set(Conditions value) {
        wanted = value;
    }

    Traffic traffic() {
        return new Traffic(
                up.bytes().sum(),
                down.bytes().sum(),
                up.datagrams().sum(),
                down.datagrams().sum(),
                dropped.sum(),
                overloaded.sum());
    }

    /** Handles what arrives within the timeout. */
    void read(long timeoutMs) throws IOException {
        selector.select(timeoutMs);
        for (SelectionKey key : selector.selectedKeys()) {
            int reads = 0;
            while (reads < READS_PER_TURN && readOne(key)) {
                reads++;
            }
        }
        selector.selectedKeys().clear();
        long nowNs = System.nanoTime();
        if (nowNs - sweptNs >= SWEEP_NS) {
            sweep(nowNs);
        }
    }

    private void adopt(Conditions value) {
        conditions = value;
        for (Port port : ports) {
            for (Flow flow : port.flows().values()) {
                for (Direction way : List.of(flow.up, flow.down)) {
                    way.line().set(value.line());
                    way.path().set(value.path());
                }
            }
        }
    }

    /** Forgets the client sockets that have been silent for a minute. */
    private void sweep(long nowNs) {
        sweptNs = nowNs;
        Set<InetAddress> inUse = new HashSet<>();
        for (Port port : ports) {
            port.flows().values().removeIf(flow -> {
                boolean idle = nowNs - flow.heardNs >= IDLE_NS;
                if (idle) {
                    CloseHelper.quietClose(flow.up.exit().socket());
                }
                return idle;
            });
            port.flows().keySet().forEach(client -> inUse.add(client.getAddress()));
        }
        hosts.keySet().retainAll(inUse);
    }

    @Override
    public void close() {
        if (selector.isOpen()) {
            selector.keys().forEach(key -> CloseHelper.quietClose(key.channel()));
            CloseHelper.quietClose(selector);
        }
    }

    private boolean readOne(SelectionKey key) throws IOException {
        InetSocketAddress sender;
        try {
            sender = (InetSocketAddress) ((DatagramChannel) key.channel()).receive(datagram.clear());
        } catch (PortUnreachableException e) {
            // The server is not up, which its clients find out for themselves.
            return true;
        }
        if (sender == null) {
            return false;
        }
        datagram.flip();
        if (!conditions.equals(wanted)) {
            adopt(wanted);
        }
        long nowNs = System.nanoTime();
        if (key.attachment() instanceof Flow flow) {
            carry(flow.down, flow.headerBytes, nowNs);
            return true;
        }
        Flow flow = flow((Port) key.attachment(), sender);
        if (flow == null) {
            overloaded.increment();
        } else {
            flow.heardNs = nowNs;
            carry(flow.up, flow.headerBytes, nowNs);
        }
        return true;
    }

    private void carry(Direction way, int headerBytes, long nowNs) {
        int bytes = headerBytes + datagram.remaining();
        way.tally().bytes().add(bytes);
        int copies = way.line().send(bytes, nowNs) == 0
                ? 0
                : way.path().send(bytes, way.line().arrivalNs(0));
        if (copies == 0) {
            dropped.increment();
        }
        for (int copy = 0; copy < copies; copy++) {
            delayLine.add(datagram, way.exit(), way.path().arrivalNs(copy));
        }
        // Last, so that whoever sees a datagram counted also sees its fate.
        way.tally().datagrams().increment();
    }

    private @Nullable Flow flow(Port port, InetSocketAddress client) throws IOException {
        Flow known = port.flows().get(client);
        if (known != null || port.flows().size() >= MAX_FLOWS) {
            return known;
        }
        DatagramChannel toServer;
        try {
            toServer = Sockets.connect(port.server());
        } catch (IOException e) {
            // Out of descriptors, or no route: the clients that are already through play on.
            return null;
        }
        Host host = hosts.computeIfAbsent(
                client.getAddress(),
                address -> new Host(new Route(conditions.line(), 0), new Route(conditions.line(), 0)));
        Flow flow = new Flow(
                new Direction(host.up(), newPath(), new Exit(toServer, port.server()), up),
                new Direction(host.down(), newPath(), new Exit(port.socket(), client), down),
                client.getAddress());
        toServer.register(selector, SelectionKey.OP_READ, flow);
        port.flows().put(client, flow);
        return flow;
    }

    private Route newPath() {
        return new Route(conditions.path(), seeds.nextLong());
    }
}
