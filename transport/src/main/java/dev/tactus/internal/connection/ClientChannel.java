package dev.tactus.internal.connection;

import dev.tactus.internal.address.SocketPair;
import dev.tactus.internal.aeron.ClientStreams;
import dev.tactus.internal.aeron.InboundImage;
import dev.tactus.internal.gate.AddressCookies;
import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.gate.SocketRole;
import dev.tactus.internal.loop.Deadlines;
import dev.tactus.internal.loop.SocketReader;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.thread.OwnedBy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** The client's end of a channel. It opens the channel, and checks each datagram before Aeron sees it. */
@OwnedBy(OwnedBy.Role.NETWORK)
final class ClientChannel extends AeronChannel {
    /** The pause between repeats of the opening frames. A random extra of up to as much keeps clients out of step. */
    private static final long REPEAT_NS = TimeUnit.MILLISECONDS.toNanos(30);

    private static final long RETRY_NS = TimeUnit.MILLISECONDS.toNanos(250);
    /** How long one of a name's several addresses has to answer. */
    private static final long ADDRESS_NS = TimeUnit.SECONDS.toNanos(1);

    private final List<SocketReader> readers = new ArrayList<>();
    private final Dialer dialer;
    private final Lane lane;
    private @Nullable ClientStreams streams;
    private @Nullable InetSocketAddress server;
    private long dialledNs;
    private long deadlineNs;

    ClientChannel(Dialer dialer, Lane lane, Receiver receiver, long nowNs) {
        this.dialer = dialer;
        this.lane = lane;
        this.receiver = receiver;
        deadlineNs = nowNs;
    }

    /** When {@link #work} is next due. This is {@link Agent#NEVER} once the server's stream has delivered a frame. */
    long deadlineNs() {
        return deadlineNs;
    }

    /** Whether the channel still waits for an address or for sockets. */
    boolean isUndialled() {
        return streams == null && !isClosed();
    }

    void work(long nowNs) {
        if (streams == null) {
            deadlineNs = nowNs + RETRY_NS;
            dial();
        }
        if (streams == null) {
            return;
        }
        boolean triesNextAddress = lane == Lane.MAIN && !streams.hasCookie() && dialer.resolver.hasChoice();
        if (Deadlines.isDue(dialledNs + (triesNextAddress ? ADDRESS_NS : AddressCookies.PERIOD_NS), nowNs)) {
            closeAndNotify(nowNs);
        } else {
            streams.sendOpeningFrames();
            deadlineNs = nowNs + REPEAT_NS + dialer.random.nextLong(REPEAT_NS);
        }
    }

    @Override
    public InetAddress address() {
        return Objects.requireNonNull(server, "The channel has no address yet").getAddress();
    }

    @Override
    public void admit() {}

    @Override
    void release() {
        deadlineNs = Agent.NEVER;
        if (streams != null) {
            streams.close();
        }
        readers.forEach(SocketReader::close);
    }

    private void dial() {
        server = lane == Lane.MAIN ? dialer.resolver.next() : dialer.resolver.current();
        if (server == null) {
            return;
        }
        SocketPair sockets = null;
        try {
            sockets = SocketPair.dial(server);
            readers.add(dialer.watch(sockets.data(), this::onData));
            readers.add(dialer.watch(sockets.control(), this::onControl));
            streams = new ClientStreams(dialer.driver(), sockets, server, lane, dialer.random.nextInt());
            dialledNs = System.nanoTime();
            dialer.onProblem("");
        } catch (IOException | RuntimeException e) {
            if (sockets != null) {
                sockets.close();
            }
            readers.clear();
            dialer.onProblem(e);
        }
    }

    private void onControl(UnsafeBuffer datagram, int length, InetSocketAddress source, long nowNs) {
        AeronFrameType frame = AeronFrameParser.check(datagram, length, SocketRole.CLIENT_CONTROL);
        if (frame == AeronFrameType.INVALID
                || streams == null
                || !streams.outbound().owns(datagram, source)) {
            dialer.onDrop();
        } else if (frame == AeronFrameType.COOKIE) {
            dialer.onProblem(isOpen() ? "" : Dialer.NOT_OPENED_PROBLEM);
            streams.onCookie(datagram);
        } else if (streams.outbound().onStatus(datagram)) {
            openIfReady(streams);
        } else {
            dialer.onDrop();
        }
    }

    private void onData(UnsafeBuffer datagram, int length, InetSocketAddress source, long nowNs) {
        AeronFrameType frame = AeronFrameParser.check(datagram, length, SocketRole.CLIENT_DATA);
        if (frame == AeronFrameType.INVALID || streams == null) {
            dialer.onDrop();
        } else if (frame == AeronFrameType.SETUP) {
            onSetup(streams, datagram, source, nowNs);
        } else {
            InboundImage inbound = streams.inbound();
            if (inbound == null
                    || !inbound.owns(datagram, source)
                    || !receive(inbound, frame, datagram, length, nowNs)) {
                dialer.onDrop();
            } else if (isOpen()) {
                deadlineNs = Agent.NEVER;
            }
        }
    }

    private void onSetup(ClientStreams opening, UnsafeBuffer setup, InetSocketAddress source, long nowNs) {
        boolean isExpected;
        try {
            isExpected = opening.onSetup(setup, source);
        } catch (RuntimeException e) {
            dialer.onProblem(e);
            closeAndNotify(nowNs);
            return;
        }
        if (isExpected) {
            openIfReady(opening);
        } else {
            dialer.onDrop();
        }
    }

    private void openIfReady(ClientStreams opening) {
        if (!isOpen() && opening.inbound() != null && opening.outbound().isConnected()) {
            // Repeats the status, since the server drops one that arrives before it has accepted this client's stream.
            opening.sendOpeningFrames();
            outbound = opening.outbound();
            dialer.resolver.onAnswer(address());
            dialer.onProblem("");
        }
    }
}
