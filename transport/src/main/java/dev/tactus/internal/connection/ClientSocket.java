package dev.tactus.internal.connection;

import dev.tactus.internal.address.AddressResolver;
import dev.tactus.internal.address.HostAndPort;
import dev.tactus.internal.address.UdpSockets;
import dev.tactus.internal.aeron.EmbeddedDriver;
import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.gate.SocketRole;
import dev.tactus.internal.loop.AgentTask;
import dev.tactus.internal.loop.Deadlines;
import dev.tactus.internal.loop.TransportWork;
import dev.tactus.internal.platform.AddressLookup;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.DatagramHandler;
import dev.tactus.internal.platform.DatagramHandlers;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.platform.PlainSocket;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Counter;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The one socket from which a platform dials, opened at its first use. It checks each datagram before a channel sees it.
 * The network thread calls every method except {@link #problem}, {@link #wake} and {@link #localAddresses}.
 */
@ThreadSafe
final class ClientSocket implements PlainSocket, TransportWork {
    private final List<Dialer> dialers = new ArrayList<>();
    private final DatagramHandlers handlers = new DatagramHandlers();
    private final SendBuffer sendBuffer = new SendBuffer();
    private final NetworkResources network;
    private final Counters counters;
    private volatile @Nullable AgentTask task;
    private volatile @Nullable DatagramChannel socket;
    private volatile String problem = "";

    ClientSocket(NetworkResources network, Counters counters) {
        this.network = network;
        this.counters = counters;
    }

    void attach(AgentTask value) {
        task = value;
    }

    /** Runs a dialer until it is closed. */
    Dialer add(Dialer dialer) {
        dialers.add(dialer);
        return dialer;
    }

    void wake() {
        Objects.requireNonNull(task, "The platform has not started").wake();
    }

    /** Why the system refused the last datagram that opens something, or the empty string. */
    String problem() {
        return problem;
    }

    EmbeddedDriver driver() {
        return network.driver();
    }

    /** Sends a frame of an open channel, and returns whether the system took it. */
    boolean send(ByteBuffer datagram, InetSocketAddress to) {
        DatagramChannel open = socket;
        return open != null && UdpSockets.send(open, datagram, to);
    }

    /** As {@link #send(ByteBuffer, InetSocketAddress)}, but opens the socket, and keeps an error for {@link #problem}. */
    void sendOpening(ByteBuffer datagram, InetSocketAddress to) {
        try {
            open().send(datagram, to);
            problem = "";
        } catch (UnsupportedAddressTypeException e) {
            problem = "IPv6 is not available";
        } catch (IOException e) {
            problem = Dialer.describe(e);
        }
    }

    @Override
    public boolean send(DirectBuffer datagram, int offset, int length, InetSocketAddress to) {
        try {
            return task != null && UdpSockets.send(open(), sendBuffer.fill(datagram, offset, length), to);
        } catch (IOException e) {
            problem = Dialer.describe(e);
            return false;
        }
    }

    @Override
    public Runnable listen(ExtensionFrame kind, DatagramHandler handler) {
        return handlers.add(kind, handler);
    }

    @Override
    public List<InetSocketAddress> localAddresses() {
        DatagramChannel open = socket;
        return open == null ? List.of() : UdpSockets.localAddresses(open);
    }

    @Override
    public AddressLookup lookUp(String hostAndPort) {
        return new AddressResolver(HostAndPort.parse(hostAndPort));
    }

    /** Takes a channel's frame. Its source does not matter: a channel has an id, and a server may have many addresses. */
    void onFrame(UnsafeBuffer datagram, int length, long nowNs) {
        AeronFrameType frame = AeronFrameParser.check(datagram, length, SocketRole.CLIENT);
        ClientChannel channel = null;
        for (int i = 0; i < dialers.size() && channel == null && frame != AeronFrameType.INVALID; i++) {
            channel = dialers.get(i).find(AeronFrameParser.sessionId(datagram), AeronFrameParser.lane(datagram));
        }
        if (channel == null || !channel.onFrame(frame, datagram, length, nowNs)) {
            counters.increment(Counter.GATE_DROPS);
        }
    }

    @Override
    public void work(long nowNs) {
        // Starts the driver before the agent first runs, so that a failure closes the client with the driver's message.
        driver();
        // Backwards, because a receiver that is told of a close may name another server.
        for (int i = dialers.size() - 1; i >= 0; i--) {
            if (dialers.get(i).isClosed()) {
                dialers.remove(i);
            } else {
                dialers.get(i).work(nowNs);
            }
        }
    }

    @Override
    public long deadlineNs() {
        long deadlineNs = Agent.NEVER;
        for (int i = 0; i < dialers.size(); i++) {
            deadlineNs = Deadlines.earlier(deadlineNs, dialers.get(i).deadlineNs());
        }
        return deadlineNs;
    }

    @Override
    public void release() {
        dialers.forEach(Dialer::close);
        dialers.clear();
        CloseHelper.quietClose(socket);
    }

    private DatagramChannel open() throws IOException {
        DatagramChannel open = socket;
        if (open == null) {
            open = UdpSockets.forClient();
            network.loop.watch(open, Objects.requireNonNull(task), this::onDatagram);
            socket = open;
        }
        return open;
    }

    private void onDatagram(UnsafeBuffer datagram, int length, InetSocketAddress source, long nowNs) {
        ExtensionFrame kind = ExtensionFrame.of(datagram, 0, length);
        if (kind == null || !handlers.deliver(kind, datagram, 0, length, source, nowNs)) {
            onFrame(datagram, length, nowNs);
        }
    }
}
