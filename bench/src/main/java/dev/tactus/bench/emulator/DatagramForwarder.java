package dev.tactus.bench.emulator;

import dev.tactus.bench.emulator.DatagramDelayQueue.Destination;
import dev.tactus.bench.harness.BenchSockets;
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
import java.util.ArrayList;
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
 * Reads the sockets of a {@link LinkEmulator}, and drops each datagram or queues it with its delay. Like a NAT, it
 * opens one socket towards the server for each client socket. One thread uses it, but any may call {@link #traffic} and
 * {@link #set}.
 */
final class DatagramForwarder implements AutoCloseable {
    private static final int MAX_FLOWS = 4096;
    private static final long IDLE_NS = 60_000_000_000L;
    private static final long CLEANUP_NS = 1_000_000_000L;
    private static final int READS_PER_TURN = 64;

    private final LongAdder dropped = new LongAdder();
    private final LongAdder overloaded = new LongAdder();
    private final TrafficCounter up = new TrafficCounter(new LongAdder(), new LongAdder());
    private final TrafficCounter down = new TrafficCounter(new LongAdder(), new LongAdder());
    private final DatagramDelayQueue delayQueue = new DatagramDelayQueue(overloaded);
    private final ByteBuffer datagram = ByteBuffer.allocateDirect(1 << 16);
    private final Map<InetAddress, SharedRateLimit> rateLimits = new HashMap<>();
    private final Selector selector = Selector.open();
    private final List<Port> ports = new ArrayList<>();
    private final SplittableRandom seeds;
    private volatile EmulatedConditions wanted;
    private EmulatedConditions conditions;
    private long lastPassNs = System.nanoTime();

    private record TrafficCounter(LongAdder bytes, LongAdder datagrams) {}

    /** A listening socket, and the server's port behind it. */
    private record Port(DatagramChannel socket, InetSocketAddress server, Map<InetSocketAddress, Flow> flows) {}

    /**
     * The emulator cannot tell which sockets belong to one client, so all sockets of one address share a rate limit.
     */
    private record SharedRateLimit(Route up, Route down) {}

    private record Direction(Route rateLimit, Route socketFaults, Destination destination, TrafficCounter counter) {}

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

    DatagramForwarder(
            List<DatagramChannel> listening, InetSocketAddress server, EmulatedConditions conditions, long seed)
            throws IOException {
        this.conditions = conditions;
        wanted = conditions;
        seeds = new SplittableRandom(seed);
        for (DatagramChannel socket : listening) {
            InetSocketAddress behind = new InetSocketAddress(server.getAddress(), server.getPort() + ports.size());
            ports.add(new Port(socket, behind, new HashMap<>()));
        }
        for (Port port : ports) {
            port.socket().register(selector, SelectionKey.OP_READ, port);
        }
    }

    DatagramDelayQueue delayQueue() {
        return delayQueue;
    }

    void set(EmulatedConditions value) {
        wanted = value;
    }

    EmulatorTraffic traffic() {
        return new EmulatorTraffic(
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
        if (nowNs - lastPassNs >= CLEANUP_NS) {
            removeIdleFlows(nowNs);
        }
    }

    private void applyConditions(EmulatedConditions value) {
        conditions = value;
        for (Port port : ports) {
            for (Flow flow : port.flows().values()) {
                for (Direction way : List.of(flow.up, flow.down)) {
                    way.rateLimit().set(value.rateLimit());
                    way.socketFaults().set(value.socketFaults());
                }
            }
        }
    }

    /** Forgets the client sockets that have been silent for a minute. */
    private void removeIdleFlows(long nowNs) {
        lastPassNs = nowNs;
        Set<InetAddress> inUse = new HashSet<>();
        for (Port port : ports) {
            port.flows().values().removeIf(flow -> {
                boolean idle = nowNs - flow.heardNs >= IDLE_NS;
                if (idle) {
                    CloseHelper.quietClose(flow.up.destination().socket());
                }
                return idle;
            });
            port.flows().keySet().forEach(client -> inUse.add(client.getAddress()));
        }
        rateLimits.keySet().retainAll(inUse);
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
            applyConditions(wanted);
        }
        long nowNs = System.nanoTime();
        if (key.attachment() instanceof Flow flow) {
            forward(flow.down, flow.headerBytes, nowNs);
            return true;
        }
        Flow flow = flow((Port) key.attachment(), sender);
        if (flow == null) {
            overloaded.increment();
        } else {
            flow.heardNs = nowNs;
            forward(flow.up, flow.headerBytes, nowNs);
        }
        return true;
    }

    private void forward(Direction way, int headerBytes, long nowNs) {
        int bytes = headerBytes + datagram.remaining();
        way.counter().bytes().add(bytes);
        int copies = way.rateLimit().send(bytes, nowNs) == 0
                ? 0
                : way.socketFaults().send(bytes, way.rateLimit().arrivalNs(0));
        if (copies == 0) {
            dropped.increment();
        }
        for (int copy = 0; copy < copies; copy++) {
            delayQueue.add(datagram, way.destination(), way.socketFaults().arrivalNs(copy));
        }
        // Counted last, so that a thread that sees this count also sees whether the datagram was dropped.
        way.counter().datagrams().increment();
    }

    private @Nullable Flow flow(Port port, InetSocketAddress client) throws IOException {
        Flow known = port.flows().get(client);
        if (known != null || port.flows().size() >= MAX_FLOWS) {
            return known;
        }
        DatagramChannel toServer;
        try {
            toServer = BenchSockets.connect(port.server());
        } catch (IOException e) {
            // Out of file descriptors, or no route. Only this new client is dropped.
            return null;
        }
        SharedRateLimit rateLimit = rateLimits.computeIfAbsent(
                client.getAddress(),
                address -> new SharedRateLimit(
                        new Route(conditions.rateLimit(), 0), new Route(conditions.rateLimit(), 0)));
        Flow flow = new Flow(
                new Direction(rateLimit.up(), newPath(), new Destination(toServer, port.server()), up),
                new Direction(rateLimit.down(), newPath(), new Destination(port.socket(), client), down),
                client.getAddress());
        toServer.register(selector, SelectionKey.OP_READ, flow);
        port.flows().put(client, flow);
        return flow;
    }

    private Route newPath() {
        return new Route(conditions.socketFaults(), seeds.nextLong());
    }
}
