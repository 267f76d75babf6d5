package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.Channel;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A datagram in flight or in a socket buffer. It carries the engine's bytes, or a code that opens, moves or closes a channel.
 */
final class SimulatedDatagram extends ScheduledAction {
    /** The code of a datagram that carries the engine's bytes. */
    static final int DATA = -1;

    /** Where the bytes start in the buffer. It is not 0, so that code which ignores the offset fails its tests. */
    static final int OFFSET = 8;

    final UnsafeBuffer buffer = new UnsafeBuffer(new byte[OFFSET + Channel.MAX_BYTES]);
    int length;
    int code;

    private @Nullable InetSocketAddress address;
    private @Nullable ChannelEndpoint to;

    @Override
    void fire() {
        to().platform.arrive(this);
    }

    /** The client's address: the source on the way up, and the destination on the way down. */
    InetSocketAddress address() {
        return Objects.requireNonNull(address);
    }

    ChannelEndpoint to() {
        return Objects.requireNonNull(to);
    }

    /** Reuses delivered datagrams, so that a network in steady state allocates nothing. */
    static final class Pool {
        private final ArrayDeque<SimulatedDatagram> free = new ArrayDeque<>();
        private final VirtualScheduler scheduler;

        Pool(VirtualScheduler scheduler) {
            this.scheduler = scheduler;
        }

        void send(
                ChannelEndpoint to,
                long arrivalNs,
                InetSocketAddress address,
                int code,
                DirectBuffer bytes,
                int offset,
                int length) {
            SimulatedDatagram datagram = free.isEmpty() ? new SimulatedDatagram() : free.pop();
            datagram.to = to;
            datagram.code = code;
            datagram.address = address;
            datagram.length = length;
            datagram.buffer.putBytes(OFFSET, bytes, offset, length);
            scheduler.schedule(datagram, arrivalNs);
        }

        void recycle(SimulatedDatagram datagram) {
            datagram.to = null;
            free.push(datagram);
        }
    }
}
