package dev.tactus.internal.connection;

import dev.tactus.internal.address.AddressResolver;
import dev.tactus.internal.address.UdpSockets;
import dev.tactus.internal.aeron.EmbeddedDriver;
import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.gate.SocketRole;
import dev.tactus.internal.loop.AgentTask;
import dev.tactus.internal.loop.Deadlines;
import dev.tactus.internal.loop.TransportWork;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Counter;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.agrona.CloseHelper;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Holds a client's one socket, creates the channels on it, and runs their opening timers. It checks each datagram
 * before a channel sees it. The network thread calls every method except {@link #problem}, which any thread may call.
 * The DNS thread sets {@code isResolved}.
 */
@ThreadSafe
final class Dialer implements TransportWork {
    final AddressResolver resolver;
    final SecureRandom random;

    private final List<ClientChannel> channels = new ArrayList<>();
    private final NetworkResources network;
    private final Counters counters;
    private @Nullable AgentTask task;
    private @Nullable DatagramChannel socket;
    private volatile boolean isResolved;
    private volatile String problem = "";
    private volatile String sendProblem = "";

    Dialer(NetworkResources network, AddressResolver resolver, SecureRandom random, Counters counters) {
        this.network = network;
        this.resolver = resolver;
        this.random = random;
        this.counters = counters;
    }

    void attach(AgentTask value) {
        task = value;
    }

    Channel dial(Lane lane, Receiver receiver) {
        AgentTask owner = Objects.requireNonNull(task, "The platform has not started");
        resolver.refresh(() -> {
            isResolved = true;
            owner.wake();
        });
        ClientChannel channel = new ClientChannel(this, lane, receiver, System.nanoTime());
        channels.add(channel);
        return channel;
    }

    String problem() {
        return Stream.of(problem, sendProblem)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElseGet(resolver::problem);
    }

    EmbeddedDriver driver() {
        return network.driver();
    }

    /** Sends on the client's socket, and returns whether the system took the datagram. */
    boolean send(ByteBuffer datagram, InetSocketAddress to) {
        return socket != null && UdpSockets.send(socket, datagram, to);
    }

    /** As {@link #send}, but opens the socket if this is its first use, and keeps an error for {@link #problem}. */
    void sendOpening(ByteBuffer datagram, InetSocketAddress to) {
        try {
            if (socket == null) {
                DatagramChannel opened = UdpSockets.forClient();
                network.loop.watch(opened, Objects.requireNonNull(task), this::onDatagram);
                socket = opened;
            }
            socket.send(datagram, to);
            sendProblem = "";
        } catch (UnsupportedAddressTypeException e) {
            sendProblem = "IPv6 is not available";
        } catch (IOException e) {
            sendProblem = describe(e);
        }
    }

    /** The source is not checked: a channel is known by its id, and a server may answer from another address. */
    private void onDatagram(UnsafeBuffer datagram, int length, InetSocketAddress source, long nowNs) {
        AeronFrameType frame = AeronFrameParser.check(datagram, length, SocketRole.CLIENT);
        ClientChannel channel = frame == AeronFrameType.INVALID ? null : find(datagram);
        if (channel == null || !channel.onFrame(frame, datagram, length, nowNs)) {
            counters.increment(Counter.GATE_DROPS);
        }
    }

    private @Nullable ClientChannel find(UnsafeBuffer datagram) {
        int sessionId = AeronFrameParser.sessionId(datagram);
        for (int i = 0; i < channels.size(); i++) {
            ClientChannel channel = channels.get(i);
            if (channel.sessionId == sessionId && channel.lane == AeronFrameParser.lane(datagram)) {
                return channel;
            }
        }
        return null;
    }

    /** Records why a channel could not create its streams. */
    void onProblem(Exception cause) {
        onProblem(describe(cause));
    }

    /** Records why a channel has not opened. The empty string clears the problem. */
    void onProblem(String what) {
        problem = what;
    }

    @Override
    public void work(long nowNs) {
        // Starts the driver before the agent first runs, so that a failure closes the client with the driver's message.
        driver();
        boolean hasNewAddresses = isResolved;
        if (hasNewAddresses) {
            isResolved = false;
        }
        // Backwards, because a receiver that is told of a close may dial again.
        for (int i = channels.size() - 1; i >= 0; i--) {
            ClientChannel channel = channels.get(i);
            if (channel.isClosed()) {
                channels.remove(i);
            } else if (Deadlines.isDue(channel.deadlineNs(), nowNs) || (hasNewAddresses && channel.isUndialled())) {
                channel.work(nowNs);
            }
        }
    }

    @Override
    public long deadlineNs() {
        long deadlineNs = Agent.NEVER;
        for (int i = 0; i < channels.size(); i++) {
            deadlineNs = Deadlines.earlier(deadlineNs, channels.get(i).deadlineNs());
        }
        return deadlineNs;
    }

    @Override
    public void release() {
        channels.forEach(ClientChannel::close);
        channels.clear();
        CloseHelper.quietClose(socket);
    }

    private static String describe(Exception cause) {
        return Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    }
}
