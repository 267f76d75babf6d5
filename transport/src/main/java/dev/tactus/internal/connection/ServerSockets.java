package dev.tactus.internal.connection;

import dev.tactus.internal.address.AddressResolver;
import dev.tactus.internal.address.HostAndPort;
import dev.tactus.internal.address.UdpSockets;
import dev.tactus.internal.discovery.DiscoveryListener;
import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.loop.AgentTask;
import dev.tactus.internal.loop.Deadlines;
import dev.tactus.internal.loop.EventLoop;
import dev.tactus.internal.loop.SocketReader;
import dev.tactus.internal.platform.AddressLookup;
import dev.tactus.internal.platform.DatagramHandler;
import dev.tactus.internal.platform.DatagramHandlers;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.platform.PlainSocket;
import dev.tactus.internal.thread.ThreadSafe;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.channels.DatagramChannel;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The sockets on a server's one port. A wildcard socket answers from whichever address the system prefers, and a
 * client's firewall drops that unless it is the one that was dialled. Java cannot choose a datagram's source, so a
 * wildcard gets one more socket for each of the machine's addresses.
 *
 * <p>An address that is added later gets its socket when a client first dials it. Any other address that reaches the
 * machine, such as 127.0.1.1, is answered from whichever the system prefers. So are all addresses on a system that
 * refuses the further sockets, which Windows may do.
 *
 * <p>The host's thread calls {@link #start} before the network thread runs. Any thread may call {@link #close}.
 */
@ThreadSafe
final class ServerSockets implements PlainSocket, AutoCloseable {
    private static final System.Logger LOG = System.getLogger(ServerSockets.class.getName());
    private static final int MAX_ADDRESSES = 256;
    private static final long SCAN_GAP_NS = TimeUnit.SECONDS.toNanos(1);

    private final Map<InetAddress, SocketReader> byAddress = new ConcurrentHashMap<>();
    private final DatagramHandlers handlers = new DatagramHandlers();
    private final SendBuffer sendBuffer = new SendBuffer();
    private final DatagramChannel bound;
    private final InetAddress boundAddress;
    private final int port;
    private @Nullable CompletableFuture<List<InetAddress>> scan;
    private boolean isHidden;
    private long nextScanNs = System.nanoTime();

    /** Where the plain datagram that is being handled arrived, and where it came from. */
    private DatagramChannel replySocket;

    private @Nullable InetSocketAddress replyAddress;

    /** What reading a socket takes. */
    private record Reading(EventLoop loop, AgentTask task, ServerGate gate, Executor slowWork) {}

    /** As {@link UdpSockets#listen}. */
    ServerSockets(String bind, int port) {
        bound = UdpSockets.listen(bind, port);
        replySocket = bound;
        boundAddress = bound.socket().getLocalAddress();
        this.port = bound.socket().getLocalPort();
    }

    int port() {
        return port;
    }

    DatagramChannel bound() {
        return bound;
    }

    @Override
    public boolean send(DirectBuffer datagram, int offset, int length, InetSocketAddress to) {
        boolean isReply = to.equals(replyAddress);
        return UdpSockets.send(isReply ? replySocket : bound, sendBuffer.fill(datagram, offset, length), to);
    }

    @Override
    public Runnable listen(ExtensionFrame kind, DatagramHandler handler) {
        return handlers.add(kind, handler);
    }

    @Override
    public List<InetSocketAddress> localAddresses() {
        return UdpSockets.localAddresses(bound);
    }

    @Override
    public AddressLookup lookUp(String hostAndPort) {
        return new AddressResolver(HostAndPort.parse(hostAndPort));
    }

    /** Ignores all that other machines send, except as the relay. Call it before {@link #start}. */
    void hide() {
        isHidden = true;
    }

    /** Passes every datagram to its handler or to the gate from now on. */
    void start(EventLoop loop, AgentTask task, ServerGate gate, Executor slowWork, DiscoveryListener discovery) {
        Reading reading = new Reading(loop, task, gate, slowWork);
        boolean isWildcard = boundAddress.isAnyLocalAddress();
        try {
            loop.watch(bound, task, (datagram, length, source, nowNs) -> {
                if (onDatagram(gate, bound, datagram, length, source, nowNs) && isWildcard) {
                    onUnlistedAddress(reading, nowNs);
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (isWildcard) {
            listenAt(scanAddresses(), reading);
        }
        discovery.start(
                loop,
                task,
                slowWork,
                (datagram, length, source, nowNs) -> onDatagram(gate, bound, datagram, length, source, nowNs));
    }

    @Override
    public void close() {
        CloseHelper.quietCloseAll(byAddress.values());
        CloseHelper.quietClose(bound);
    }

    /** Returns whether the datagram was the setup of a channel. */
    private boolean onDatagram(
            ServerGate gate,
            DatagramChannel socket,
            UnsafeBuffer datagram,
            int length,
            InetSocketAddress source,
            long nowNs) {
        ExtensionFrame kind = ExtensionFrame.of(datagram, 0, length);
        if (isHidden && kind != ExtensionFrame.RELAY && !isOwn(source.getAddress())) {
            return false;
        }
        if (kind != null) {
            replySocket = socket;
            replyAddress = source;
            boolean isTaken = handlers.deliver(kind, datagram, 0, length, source, nowNs);
            replyAddress = null;
            if (isTaken) {
                return false;
            }
        }
        return gate.onDatagram(socket, datagram, length, source, nowNs) == AeronFrameType.SETUP;
    }

    private boolean isOwn(InetAddress address) {
        return address.isLoopbackAddress() || address.equals(boundAddress) || byAddress.containsKey(address);
    }

    /** A client has dialled an address without a socket, which may be new. Its repeats pick up the scan's result. */
    private void onUnlistedAddress(Reading reading, long nowNs) {
        if (scan != null && scan.isDone()) {
            listenAt(scan.join(), reading);
            scan = null;
        } else if (scan == null && Deadlines.isDue(nextScanNs, nowNs)) {
            nextScanNs = nowNs + SCAN_GAP_NS;
            scan = CompletableFuture.supplyAsync(this::scanAddresses, reading.slowWork());
        }
    }

    private List<InetAddress> scanAddresses() {
        try {
            return UdpSockets.addressesBeside(boundAddress).limit(MAX_ADDRESSES).toList();
        } catch (SocketException e) {
            LOG.log(Level.DEBUG, "Cannot list this machine's addresses", e);
            return List.copyOf(byAddress.keySet());
        }
    }

    private void listenAt(List<InetAddress> addresses, Reading reading) {
        for (InetAddress known : List.copyOf(byAddress.keySet())) {
            if (!addresses.contains(known)) {
                CloseHelper.quietClose(byAddress.remove(known));
            }
        }
        addresses.forEach(address -> byAddress.computeIfAbsent(address, added -> open(added, reading)));
    }

    /** Returns null if the address cannot have a socket now. The wildcard socket then serves it. */
    private @Nullable SocketReader open(InetAddress address, Reading reading) {
        try {
            DatagramChannel socket = UdpSockets.listenBeside(bound, address);
            return reading.loop()
                    .watch(
                            socket,
                            reading.task(),
                            (datagram, length, source, nowNs) ->
                                    onDatagram(reading.gate(), socket, datagram, length, source, nowNs));
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "Cannot listen on " + address.getHostAddress(), e);
            return null;
        }
    }
}
