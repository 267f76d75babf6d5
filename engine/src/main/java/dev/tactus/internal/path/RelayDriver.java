package dev.tactus.internal.path;

import dev.tactus.internal.platform.AddressLookup;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.DatagramHandler;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.platform.PlainSocket;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.relay.ForwardHeader;
import dev.tactus.internal.relay.RelayEnd;
import dev.tactus.internal.relay.RelayPort;
import java.net.InetSocketAddress;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one end of the relay's protocol on a platform's socket, and finds the relay's address. Only the network thread uses
 * it, except that any thread may ask for its {@link #problem}.
 *
 * @param <E> a host's or a guest's end
 */
public final class RelayDriver<E extends RelayEnd> {
    /** How long one of the name's addresses has to answer. */
    private static final long ADDRESS_NS = 1_000_000_000L;

    /** While the relay is silent, its name is looked up again after so many addresses. */
    private static final int ADDRESSES_PER_LOOKUP = 5;

    private static final String CANNOT_SEND =
            "the system sends nothing to the relay, as when this machine is offline, or a server's bind is loopback or lacks the relay's version of IP";

    private final Platform platform;
    private final PlainSocket socket;
    private final AddressLookup lookup;
    private final DatagramHandler onForwarded;
    private final Runnable stopListening;
    private final E end;
    private @Nullable InetSocketAddress relay;
    private volatile String endProblem = "";
    private boolean isSendRefused;
    private int addressesTried;
    private long chosenNs;
    private long deadlineNs = Agent.NEVER;

    RelayDriver(Platform platform, String relayAddress, Function<RelayPort, E> newEnd, DatagramHandler onForwarded) {
        this.platform = platform;
        this.onForwarded = onForwarded;
        socket = platform.socket();
        lookup = socket.lookUp(relayAddress);
        end = newEnd.apply(new Port());
        stopListening = socket.listen(ExtensionFrame.RELAY, this::onDatagram);
    }

    /**
     * Makes an end that carries no channel, such as a successor's claim. The caller runs it.
     *
     * @throws IllegalArgumentException if the address is malformed
     */
    public static <E extends RelayEnd> RelayDriver<E> start(
            Platform platform, String relayAddress, Function<RelayPort, E> newEnd) {
        return new RelayDriver<>(platform, relayAddress, newEnd, (datagram, offset, length, source, nowNs) -> false);
    }

    /** The end that it runs. */
    public E end() {
        return end;
    }

    /** Does what is due at the platform's time. It must also be called after the socket has delivered datagrams. */
    public void work(long nowNs) {
        if (addressesTried == 0 || (nowNs - chosenNs >= ADDRESS_NS && !end.isAnswering(nowNs))) {
            if (addressesTried++ % ADDRESSES_PER_LOOKUP == 0 || relay == null) {
                lookup.refresh(platform::wakeAgent);
            }
            relay = null;
            chosenNs = nowNs;
        }
        if (relay == null) {
            relay = lookup.next();
        }
        deadlineNs = relay == null ? chosenNs + ADDRESS_NS : end.work(nowNs);
        if (end.isAnswering(nowNs)) {
            endProblem = end.problem();
        } else {
            endProblem = isSendRefused ? CANNOT_SEND : "the relay does not answer";
        }
    }

    /** When {@link #work} is next due. */
    public long deadlineNs() {
        return deadlineNs;
    }

    /** What keeps the end from its place at the relay, as part of a sentence, or the empty string. */
    public String problem() {
        String unresolved = lookup.problem();
        return unresolved.isEmpty() ? endProblem : "the relay cannot be found, as " + unresolved;
    }

    /** Stops listening, and does not release the end. */
    public void detach() {
        stopListening.run();
        deadlineNs = Agent.NEVER;
    }

    /** Whether the relay is on this machine's loopback, so that the peer may be too. */
    boolean isOnLoopback() {
        return relay != null && relay.getAddress().isLoopbackAddress();
    }

    boolean send(DirectBuffer datagram, int offset, int length) {
        return relay != null && socket.send(datagram, offset, length, relay);
    }

    private boolean onDatagram(DirectBuffer datagram, int offset, int length, InetSocketAddress source, long nowNs) {
        if (!end.owns(datagram, offset, length)) {
            return false;
        }
        return !end.onDatagram(datagram, offset, length, nowNs)
                || onForwarded.onDatagram(
                        datagram, offset + ForwardHeader.BYTES, length - ForwardHeader.BYTES, source, nowNs);
    }

    private final class Port implements RelayPort {
        @Override
        public void send(DirectBuffer buffer, int offset, int length) {
            isSendRefused = !RelayDriver.this.send(buffer, offset, length);
        }

        @Override
        public long randomLong() {
            return platform.randomLong();
        }

        @Override
        public Executor keyWork() {
            return platform.handshakeWork();
        }
    }
}
