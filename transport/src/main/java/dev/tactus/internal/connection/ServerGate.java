package dev.tactus.internal.connection;

import dev.tactus.internal.address.SocketPair;
import dev.tactus.internal.aeron.ServerStreams;
import dev.tactus.internal.gate.AddressCookies;
import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.gate.AeronFrameWriter;
import dev.tactus.internal.gate.PendingConnections;
import dev.tactus.internal.gate.SocketRole;
import dev.tactus.internal.gate.StreamLayout;
import dev.tactus.internal.loop.AgentTask;
import dev.tactus.internal.loop.BetweenTicksQueue;
import dev.tactus.internal.loop.Deadlines;
import dev.tactus.internal.loop.EventLoop;
import dev.tactus.internal.loop.SocketReader;
import dev.tactus.internal.loop.TransportWork;
import dev.tactus.internal.platform.Acceptor;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Counter;
import io.aeron.protocol.SetupFlyweight;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.IntHashSet;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Checks every datagram that reaches a server before Aeron sees it, and opens the server's channels. An address that
 * has not echoed a cookie gets one small reply for each frame, and no state is kept for it. Opening a stream maps and
 * zeroes a log file, so that work waits for a gap between ticks.
 *
 * <p>The network thread calls every method except {@link #problem}, which any thread may call.
 */
@ThreadSafe
final class ServerGate implements TransportWork {
    private static final System.Logger LOG = System.getLogger(ServerGate.class.getName());
    private static final long WARNING_NS = TimeUnit.MINUTES.toNanos(1);

    /** A working network thread runs at least every 100 ms, so this much silence is reported as a problem. */
    private static final long STALL_NS = TimeUnit.SECONDS.toNanos(10);

    /** A failure to open a main channel is reported for this long, or until another channel opens. */
    private static final long FAILURE_NS = TimeUnit.SECONDS.toNanos(10);

    private final AtomicLong lastTurnNs = new AtomicLong();
    private final Int2ObjectHashMap<ServerChannel> bySession = new Int2ObjectHashMap<>();
    private final Int2ObjectHashMap<ServerChannel> byCookie = new Int2ObjectHashMap<>();
    private final IntHashSet awaitedCookies = new IntHashSet();
    private final BetweenTicksQueue betweenTicks;
    private final AeronFrameWriter writer = new AeronFrameWriter();
    private final PendingConnections pending;
    private final SocketPair sockets;
    private final ServerStreams streams;
    private final AddressCookies cookies;
    private final Counters counters;
    private final Acceptor acceptor;
    private final LongSupplier clockNs;
    private @Nullable SocketReader control;
    private volatile @Nullable Failure failure;
    private long nextExpiryNs = Agent.NEVER;
    private long nextWarningNs;

    private record Failure(String message, long atNs) {}

    ServerGate(
            SocketPair sockets,
            ServerStreams streams,
            AddressCookies cookies,
            Counters counters,
            Acceptor acceptor,
            LongSupplier clockNs) {
        this.sockets = sockets;
        this.streams = streams;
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

    void watch(EventLoop loop, AgentTask task) {
        try {
            loop.watch(sockets.data(), task, (datagram, length, source, nowNs) -> {
                count(onData(datagram, length, source, nowNs));
            });
            control = loop.watch(sockets.control(), task, (datagram, length, source, nowNs) -> {
                count(onControl(datagram, length, source));
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What keeps new channels from opening, as a sentence. Any thread may ask. */
    Optional<String> problem(long nowNs) {
        long stillNs = nowNs - lastTurnNs.get();
        if (stillNs > STALL_NS) {
            return Optional.of(
                    "The network thread has stood still for " + TimeUnit.NANOSECONDS.toSeconds(stillNs) + " s.");
        }
        try {
            streams.requireSpaceForChannel();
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

    private void count(boolean passed) {
        if (!passed) {
            counters.increment(Counter.GATE_DROPS);
        }
    }

    /** Takes a datagram from the first port, and returns false if it is dropped. */
    boolean onData(UnsafeBuffer datagram, int length, InetSocketAddress source, long nowNs) {
        AeronFrameType frame = AeronFrameParser.check(datagram, length, SocketRole.SERVER_DATA);
        if (frame == AeronFrameType.INVALID) {
            return false;
        }
        ServerChannel channel = bySession.get(AeronFrameParser.sessionId(datagram));
        if (channel == null) {
            return frame == AeronFrameType.SETUP && onSetup(datagram, source, nowNs);
        }
        if (!channel.inbound.owns(datagram, source)) {
            return false;
        }
        if (frame == AeronFrameType.SETUP) {
            channel.inbound.sendStatusSoon();
            return true;
        }
        if (!channel.isProven() && control != null) {
            // The client sent its opening status before this frame, so it is probably waiting on the other socket.
            control.drain();
        }
        return channel.isOpen()
                ? channel.receive(channel.inbound, frame, datagram, length, nowNs)
                : channel.keep(frame, datagram, length);
    }

    private boolean onSetup(UnsafeBuffer setup, InetSocketAddress source, long nowNs) {
        int sessionId = AeronFrameParser.sessionId(setup);
        int streamId = AeronFrameParser.streamId(setup);
        int cookie = AeronFrameParser.cookie(setup);
        if (!cookies.holds(cookie, source, sessionId, streamId, nowNs)) {
            int issued = cookies.issue(source, sessionId, streamId, nowNs);
            SocketPair.send(sockets.data(), writer.cookie(sessionId, streamId, issued), source);
            return cookie == 0;
        }
        if (awaitedCookies.contains(cookie)) {
            return true;
        }
        PendingConnections.Permit permit =
                byCookie.containsKey(cookie) ? null : pending.tryAcquire(source.getAddress(), laneOf(setup), nowNs);
        if (permit == null) {
            counters.increment(Counter.CONNECTIONS_SHED);
        } else {
            awaitedCookies.add(cookie);
            UnsafeBuffer kept = ServerChannel.copy(setup, SetupFlyweight.HEADER_LENGTH);
            betweenTicks.add(() -> accept(kept, source, permit, clockNs.getAsLong()));
        }
        return true;
    }

    private void accept(UnsafeBuffer setup, InetSocketAddress source, PendingConnections.Permit permit, long nowNs) {
        int sessionId = AeronFrameParser.sessionId(setup);
        int cookie = AeronFrameParser.cookie(setup);
        awaitedCookies.remove(cookie);
        if (bySession.containsKey(sessionId)) {
            // Another address named the same session while this one waited.
            permit.abandon();
            counters.increment(Counter.CONNECTIONS_SHED);
            return;
        }
        try {
            Runnable unregister = () -> {
                bySession.remove(sessionId);
                byCookie.remove(cookie);
            };
            ServerChannel channel = new ServerChannel(
                    laneOf(setup), source.getAddress(), streams.accept(setup, source), permit, unregister, nowNs);
            bySession.put(sessionId, channel);
            byCookie.put(cookie, channel);
            nextExpiryNs = Deadlines.earlier(nextExpiryNs, channel.expiryNs());
        } catch (RuntimeException e) {
            permit.abandon();
            reject(laneOf(setup), e, nowNs);
        }
    }

    /** Takes a datagram from the second port, and returns false if it is dropped. */
    boolean onControl(UnsafeBuffer datagram, int length, InetSocketAddress source) {
        AeronFrameType frame = AeronFrameParser.check(datagram, length, SocketRole.SERVER_CONTROL);
        if (frame == AeronFrameType.INVALID) {
            return false;
        }
        int cookie = AeronFrameParser.sessionId(datagram);
        ServerChannel channel = byCookie.get(cookie);
        if (channel != null && channel.isOpen()) {
            return channel.onControl(frame, datagram, source);
        }
        int streamId = AeronFrameParser.streamId(datagram);
        Lane lane = laneOf(datagram);
        if (frame == AeronFrameType.SETUP_REQUEST) {
            int termId = cookies.firstTerm(source, cookie, streamId);
            SocketPair.send(
                    sockets.control(),
                    writer.downSetup(cookie, streamId, termId, StreamLayout.downTermBytes(lane)),
                    source);
            return true;
        }
        boolean isProof = channel != null
                && channel.lane == lane
                && AeronFrameParser.termOffset(datagram) == 0
                && AeronFrameParser.termId(datagram) == cookies.firstTerm(source, cookie, streamId);
        if (channel != null && isProof && !channel.isProven()) {
            channel.prove(clockNs.getAsLong());
            UnsafeBuffer kept = ServerChannel.copy(datagram, length);
            betweenTicks.add(() -> open(channel, kept, source, clockNs.getAsLong()));
        }
        return isProof;
    }

    private void open(ServerChannel channel, UnsafeBuffer status, InetSocketAddress source, long nowNs) {
        if (channel.isClosed()) {
            return;
        }
        try {
            channel.open(streams.respond(channel.inbound, channel.lane, status, source), nowNs);
        } catch (RuntimeException e) {
            channel.close();
            reject(channel.lane, e, nowNs);
            return;
        }
        failure = null;
        channel.receiver = acceptor.accept(channel, channel.lane, nowNs);
        channel.receiveKept(nowNs);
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

    private static Lane laneOf(UnsafeBuffer checked) {
        return Objects.requireNonNull(StreamLayout.lane(AeronFrameParser.streamId(checked)));
    }
}
