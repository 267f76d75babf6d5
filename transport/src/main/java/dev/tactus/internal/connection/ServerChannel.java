package dev.tactus.internal.connection;

import dev.tactus.internal.aeron.Inbound;
import dev.tactus.internal.aeron.Outbound;
import dev.tactus.internal.gate.Frame;
import dev.tactus.internal.gate.Lobby;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Lane;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.UnsafeBuffer;

/** The server's end of a channel, from when the client proved its first socket. The engine sees it once it is open. */
final class ServerChannel extends AeronChannel {
    /** How long a client has to prove its second socket. */
    static final long HALF_OPEN_NS = TimeUnit.SECONDS.toNanos(2);

    /** How long an open channel may wait for admission, of which a game's own check may take half. */
    static final long UNADMITTED_NS = TimeUnit.SECONDS.toNanos(10);

    final Lane lane;
    final Inbound inbound;

    private final InetAddress address;
    private final Lobby.Place place;
    private final Runnable forget;
    private long expiryNs;

    ServerChannel(Lane lane, InetAddress address, Inbound inbound, Lobby.Place place, Runnable forget, long nowNs) {
        this.lane = lane;
        this.address = address;
        this.inbound = inbound;
        this.place = place;
        this.forget = forget;
        expiryNs = nowNs + HALF_OPEN_NS;
    }

    long expiryNs() {
        return expiryNs;
    }

    void open(Outbound stream, long nowNs) {
        outbound = stream;
        expiryNs = nowNs + UNADMITTED_NS;
    }

    /** Only the status of an open channel passes: a setup request would redirect its stream. */
    boolean onControl(Frame frame, UnsafeBuffer datagram, InetSocketAddress source) {
        return frame == Frame.STATUS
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
        place.admit();
    }

    @Override
    void release() {
        expiryNs = Agent.NEVER;
        place.abandon();
        forget.run();
        if (outbound != null) {
            outbound.close();
        }
        inbound.close();
    }
}
