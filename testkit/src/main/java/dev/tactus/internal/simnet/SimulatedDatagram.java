package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.ExtensionFrame;
import java.net.InetSocketAddress;
import java.util.Objects;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** A datagram in flight or in a socket buffer. {@link Routing} reuses these. */
final class SimulatedDatagram extends ScheduledAction {
    /** Where the bytes start in the buffer. It is not 0, so that code which ignores the offset fails its tests. */
    static final int OFFSET = 8;

    final UnsafeBuffer buffer = new UnsafeBuffer(new byte[OFFSET + ExtensionFrame.MAX_BYTES]);
    int length;

    @Nullable
    SimulatedInterface sender;

    /** Null until the datagram has left the sender's link, and its destination is known. */
    @Nullable
    SimulatedSocket receiver;

    private final Routing routing;
    private @Nullable InetSocketAddress source;
    private @Nullable InetSocketAddress destination;

    SimulatedDatagram(Routing routing) {
        this.routing = routing;
    }

    void address(InetSocketAddress from, InetSocketAddress to) {
        source = from;
        destination = to;
    }

    InetSocketAddress source() {
        return Objects.requireNonNull(source);
    }

    InetSocketAddress destination() {
        return Objects.requireNonNull(destination);
    }

    @Override
    void fire() {
        routing.onHop(this);
    }
}
