package dev.tactus.internal.connection;

import dev.tactus.internal.address.UdpSockets;
import dev.tactus.internal.aeron.EmbeddedDriver;
import dev.tactus.internal.aeron.StreamPair;
import dev.tactus.internal.gate.AddressCookies;
import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.gate.PendingConnections;
import dev.tactus.internal.gate.SocketRole;
import dev.tactus.internal.gate.StreamLayout;
import dev.tactus.internal.loop.BetweenTicksQueue;
import dev.tactus.internal.loop.Deadlines;
import dev.tactus.internal.loop.TransportWork;
import dev.tactus.internal.platform.Acceptor;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.ChannelKey;
import dev.tactus.internal.platform.ClientPath;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.RelayedAddress;
import dev.tactus.internal.platform.ServerPaths;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Counter;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Checks every datagram that reaches a server before Aeron sees it, and opens the server's channels. An address that
 * has not echoed a cookie gets one reply, no longer than its frame, and no state is kept for it. Opening a stream maps and
 * zeroes a log file, so that work waits for a gap between ticks.
 *
 * <p>The network thread calls every method except {@link #problem}, which any thread may call.
 */
@ThreadSafe
final class ServerGate implements TransportWork, ServerChannel.Owner {
    private static final System.Logger LOG = System.getLogger(ServerGate.class.getName());
    private static final long WARNING_NS = TimeUnit.MINUTES.toNanos(1);

    /** A working network thread runs at least every 100 ms, so this much silence is reported as a problem. */
    private static final long STALL_NS = TimeUnit.SECONDS.toNanos(10);

    /** A failure to open a main channel is reported for this long, or until another channel opens. */
    private static final long FAILURE_NS = TimeUnit.SECONDS.toNanos(10);

    private final AtomicLong lastTurnNs = new AtomicLong();
    private final Int2ObjectHashMap<ServerChannel> bySession = new Int2ObjectHashMap<>();
    private final UnsafeBuffer relayedFrame = new UnsafeBuffer();
    private final BetweenTicksQueue betweenTicks;
    private final PendingConnections pending;
    private final EmbeddedDriver driver;
    private final AddressCookies cookies;
    private final LongSupplier random;
    private final Counters counters;
    private final Acceptor acceptor;
    private final LongSupplier clockNs;
    private volatile @Nullable Failure failure;
    private @Nullable ServerPaths paths;
    private long nextExpiryNs = Agent.NEVER;
    private long nextWarningNs;

    private record Failure(String message, long atNs) {}

    ServerGate(
            EmbeddedDriver driver,
            AddressCookies cookies,
            LongSupplier random,
            Counters counters,
            Acceptor acceptor,
            LongSupplier clockNs) {
        this.driver = driver;
        this.random = random;
        this.cookies = cookies;
        this.counters = counters;
        this.acceptor = acceptor;
        this.clockNs = clockNs;
        long nowNs = clockNs.getAsLong();
        betweenTicks = new BetweenTicksQueue(clockNs);
        pending = new PendingConnections(nowNs);
        lastTurnNs.set(nowNs);
        nextWarningNs = nowNs;
        // Loads the time zones now. The JDK's logging would read them from a file at the first warning, and throw an
        // Error if the process is out of file descriptors by then.
        Objects.requireNonNull(ZoneId.systemDefault().getRules());
    }

    /** What keeps new channels from opening, as a sentence. Any thread may ask. */
    Optional<String> problem(long nowNs) {
        long stillNs = nowNs - lastTurnNs.get();
        if (stillNs > STALL_NS) {
            return Optional.of(
                    "The network thread has stood still for " + TimeUnit.NANOSECONDS.toSeconds(stillNs) + " s.");
        }
        try {
            driver.requireSpace();
        } catch (UncheckedIOException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
        return Optional.ofNullable(failure)
                .filter(last -> nowNs - last.atNs() < FAILURE_NS)
                .map(Failure::message);
    }

    @Override
    public void work(long nowNs) {
        lastTurnNs.lazySet(nowNs);
        if (!Deadlines.isDue(nextExpiryNs, nowNs)) {
            return;
        }
        nextExpiryNs = Agent.NEVER;
        for (ServerChannel channel : List.copyOf(bySession.values())) {
            if (channel.expires(nowNs)) {
                counters.increment(Counter.CONNECTIONS_SHED);
                channel.closeAndNotify(nowNs);
            }
            nextExpiryNs = Deadlines.earlier(nextExpiryNs, channel.expiryNs());
        }
    }

    @Override
    public void workBetweenTicks(long tickNs) {
        betweenTicks.runBefore(tickNs);
    }

    @Override
    public long deadlineNs() {
        return Deadlines.earlier(nextExpiryNs, betweenTicks.deadlineNs());
    }

    @Override
    public void release() {
        List.copyOf(bySession.values()).forEach(ServerChannel::close);
    }

    /** As {@link PendingConnections#expect}. */
    void expect(int connections) {
        pending.expect(connections, clockNs.getAsLong());
    }

    /** Lets guests in through these paths too. Their channels use this socket once they come directly. */
    void use(ServerPaths value, DatagramChannel socket) {
        paths = value;
        UnsafeBuffer frame = StreamLayout.newFrameBuffer();
        value.attach((datagram, offset, length, source, nowNs) -> {
            frame.putBytes(0, datagram, offset, length);
            onDatagram(socket, frame, length, source, nowNs);
        });
    }

    @Override
    public boolean send(DatagramChannel socket, ByteBuffer frame, SocketAddress to) {
        if (to instanceof RelayedAddress guest) {
            relayedFrame.wrap(frame);
            return guest.send(relayedFrame, frame.position(), frame.remaining());
        }
        return UdpSockets.send(socket, frame, (InetSocketAddress) to);
    }

    @Override
    public void onAdmitted(ServerChannel channel) {
        ChannelKey key = channel.key();
        if (paths != null && key != null && channel.lane == Lane.MAIN) {
            paths.onAdmitted(channel.sessionId, key);
        }
    }

    @Override
    public void onClosed(ServerChannel channel) {
        bySession.remove(channel.sessionId);
        if (paths != null && channel.lane == Lane.MAIN) {
            paths.onClosed(channel.sessionId);
        }
    }

    /** Takes a datagram that came to one of the server's sockets, and returns its type. */
    AeronFrameType onDatagram(
            DatagramChannel socket, UnsafeBuffer datagram, int length, SocketAddress source, long nowNs) {
        AeronFrameType frame = AeronFrameParser.check(datagram, length, SocketRole.SERVER);
        boolean passed = switch (frame) {
            case INVALID -> false;
            case SETUP -> onSetup(socket, datagram, length, source, nowNs);
            case OTHER_VERSION -> {
                answer(socket, datagram, 0, false, source);
                yield false;
            }
            default -> {
                ServerChannel channel = bySession.get(AeronFrameParser.sessionId(datagram));
                yield channel != null
                        && channel.lane == AeronFrameParser.lane(datagram)
                        && channel.receiveFrom(socket, source, frame, datagram, length, nowNs);
            }
        };
        if (!passed) {
            counters.increment(Counter.GATE_DROPS);
        }
        return frame;
    }

    private boolean onSetup(DatagramChannel socket, UnsafeBuffer setup, int length, SocketAddress source, long nowNs) {
        int sessionId = AeronFrameParser.sessionId(setup);
        Lane lane = AeronFrameParser.lane(setup);
        int cookie = AeronFrameParser.cookie(setup);
        InetSocketAddress origin = RelayedAddress.originOf(source);
        if (!cookies.holds(cookie, origin, sessionId, StreamLayout.id(lane), nowNs)) {
            int issued = cookies.issue(origin, sessionId, StreamLayout.id(lane), nowNs);
            answer(socket, setup, issued, length == StreamLayout.MAX_DATAGRAM_BYTES, source);
            return cookie == 0;
        }
        ServerChannel known = bySession.get(sessionId);
        if (known != null) {
            return known.lane == lane && known.confirm(socket, source);
        }
        PendingConnections.Permit permit = pending.tryAcquire(origin.getAddress(), nowNs);
        if (permit == null) {
            counters.increment(Counter.CONNECTIONS_SHED);
            return true;
        }
        ClientPath<SocketAddress> path = new ClientPath<>(source, random);
        ServerChannel channel = new ServerChannel(lane, sessionId, driver.writer(), socket, path, permit, this, nowNs);
        bySession.put(sessionId, channel);
        nextExpiryNs = Deadlines.earlier(nextExpiryNs, channel.expiryNs());
        betweenTicks.add(() -> open(channel, socket, source, clockNs.getAsLong()));
        return true;
    }

    /** Answers a setup with the server's own, which is no longer. */
    private void answer(DatagramChannel socket, UnsafeBuffer setup, int cookie, boolean isPadded, SocketAddress to) {
        int sessionId = AeronFrameParser.sessionId(setup);
        Lane lane = AeronFrameParser.lane(setup);
        send(socket, driver.writer().setup(SocketRole.SERVER, sessionId, lane, cookie, isPadded), to);
    }

    private void open(ServerChannel channel, DatagramChannel socket, SocketAddress source, long nowNs) {
        if (channel.isClosed()) {
            return;
        }
        try {
            channel.streams = StreamPair.open(driver, SocketRole.SERVER, channel.sessionId, channel.lane, channel);
        } catch (RuntimeException e) {
            channel.close();
            reject(channel.lane, e, nowNs);
            return;
        }
        failure = null;
        channel.confirm(socket, source);
        channel.receiver = acceptor.accept(channel, channel.lane, nowNs);
    }

    /** Running out of memory or files for one connection must not end the match. */
    private void reject(Lane lane, RuntimeException cause, long nowNs) {
        if (lane == Lane.MAIN) {
            failure = new Failure(String.valueOf(cause.getMessage()), nowNs);
        }
        counters.increment(Counter.CONNECTIONS_SHED);
        if (Deadlines.isDue(nextWarningNs, nowNs)) {
            nextWarningNs = nowNs + WARNING_NS;
            LOG.log(Level.WARNING, "Turning connections away: {0}", cause.getMessage());
        }
    }
}
