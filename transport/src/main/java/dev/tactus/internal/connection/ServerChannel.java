package dev.tactus.internal.connection;

import dev.tactus.internal.aeron.InboundImage;
import dev.tactus.internal.aeron.OutboundPublication;
import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.gate.PendingConnections;
import dev.tactus.internal.loop.Deadlines;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.thread.OwnedBy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The server's end of a channel. It is created when the client has echoed the cookie sent to its first socket, and is
 * given to the engine when the client has done the same for its second socket.
 */
@OwnedBy(OwnedBy.Role.NETWORK)
final class ServerChannel extends AeronChannel {
    /** How long a client has to prove its second socket. */
    static final long HALF_OPEN_NS = TimeUnit.SECONDS.toNanos(2);

    /** How long an open channel may wait for admission, of which a game's own check may take half. */
    static final long UNADMITTED_NS = TimeUnit.SECONDS.toNanos(10);

    /** If an expiry is noticed this late, the server process was suspended or stalled. */
    private static final long FREEZE_NS = TimeUnit.MILLISECONDS.toNanos(100);

    /**
     * How many datagrams are kept while this end is still opening. The client sends as soon as its own end is open, and
     * dropping those would delay the join by its 100 ms retry.
     */
    private static final int KEPT_DATAGRAMS = 4;

    final Lane lane;
    final InboundImage inbound;

    private final InetAddress address;
    private final PendingConnections.Permit permit;
    private final Runnable unregister;
    private final List<UnsafeBuffer> kept = new ArrayList<>();
    private boolean proven;
    private boolean extended;
    private long expiryNs;

    ServerChannel(
            Lane lane,
            InetAddress address,
            InboundImage inbound,
            PendingConnections.Permit permit,
            Runnable unregister,
            long nowNs) {
        this.lane = lane;
        this.address = address;
        this.inbound = inbound;
        this.permit = permit;
        this.unregister = unregister;
        expiryNs = nowNs + HALF_OPEN_NS;
    }

    long expiryNs() {
        return expiryNs;
    }

    /** Whether the channel has timed out. If the server itself was stalled, the timeout is extended once. */
    boolean expires(long nowNs) {
        if (!Deadlines.isDue(expiryNs, nowNs)) {
            return false;
        }
        if (extended || nowNs - expiryNs < FREEZE_NS) {
            return true;
        }
        extended = true;
        expiryNs = nowNs + HALF_OPEN_NS;
        return false;
    }

    static UnsafeBuffer copy(UnsafeBuffer datagram, int length) {
        UnsafeBuffer copy = new UnsafeBuffer(new byte[length]);
        copy.putBytes(0, datagram, 0, length);
        return copy;
    }

    /** Whether the client has proved its second socket, so that the channel is open or about to be. */
    boolean isProven() {
        return proven;
    }

    /** Records that the second socket is proven, and starts the longer timeout for admission. */
    void prove(long nowNs) {
        proven = true;
        expiryNs = nowNs + UNADMITTED_NS;
    }

    /** Keeps a copy of a data frame until the channel is open. Returns false if the frame is dropped instead. */
    boolean keep(AeronFrameType frame, UnsafeBuffer datagram, int length) {
        return proven
                && frame == AeronFrameType.DATA
                && kept.size() < KEPT_DATAGRAMS
                && kept.add(copy(datagram, length));
    }

    void receiveKept(long nowNs) {
        kept.forEach(datagram -> receive(inbound, AeronFrameType.DATA, datagram, datagram.capacity(), nowNs));
        kept.clear();
    }

    void open(OutboundPublication stream, long nowNs) {
        outbound = stream;
        expiryNs = nowNs + UNADMITTED_NS;
    }

    /** Accepts only status frames of an open channel, since a setup request would redirect its stream. */
    boolean onControl(AeronFrameType frame, UnsafeBuffer datagram, InetSocketAddress source) {
        return frame == AeronFrameType.STATUS
                && outbound != null
                && outbound.owns(datagram, source)
                && outbound.onStatus(datagram);
    }

    @Override
    public InetAddress address() {
        return address;
    }

    @Override
    public void admit() {
        expiryNs = Agent.NEVER;
        permit.admit();
    }

    @Override
    void release() {
        expiryNs = Agent.NEVER;
        permit.abandon();
        unregister.run();
        if (outbound != null) {
            outbound.close();
        }
        inbound.close();
    }
}
