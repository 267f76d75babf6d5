package dev.tactus.internal.connection;

import dev.tactus.internal.address.UdpSockets;
import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.gate.AeronFrameWriter;
import dev.tactus.internal.gate.PendingConnections;
import dev.tactus.internal.gate.SocketRole;
import dev.tactus.internal.loop.Deadlines;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.ClientPath;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.thread.OwnedBy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.UnsafeBuffer;

/** The server's end of a channel. It is created when the client has echoed its cookie, and follows its address. */
@OwnedBy(OwnedBy.Role.NETWORK)
final class ServerChannel extends AeronChannel {
    /** How long a channel may wait for admission, of which a game's own check may take half. */
    private static final long UNADMITTED_NS = TimeUnit.SECONDS.toNanos(10);

    /** If an expiry is noticed this late, the server process was suspended or stalled. */
    private static final long FREEZE_NS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final long EXTENSION_NS = TimeUnit.SECONDS.toNanos(2);

    private final ClientPath<InetSocketAddress> path;
    private final PendingConnections.Permit permit;
    private final Runnable unregister;

    /** The socket at the address that the client dialled. */
    private DatagramChannel socket;

    /** Where the frame that is being received came from, and where it arrived. */
    private InetSocketAddress source;

    private DatagramChannel arrivalSocket;

    private boolean extended;
    private long expiryNs;

    ServerChannel(
            Lane lane,
            int sessionId,
            AeronFrameWriter writer,
            DatagramChannel socket,
            ClientPath<InetSocketAddress> path,
            PendingConnections.Permit permit,
            Runnable unregister,
            long nowNs) {
        super(SocketRole.SERVER, lane, sessionId, writer);
        this.socket = socket;
        this.path = path;
        this.permit = permit;
        this.unregister = unregister;
        source = path.proven();
        arrivalSocket = socket;
        expiryNs = nowNs + UNADMITTED_NS;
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
        expiryNs = nowNs + EXTENSION_NS;
        return false;
    }

    /** Tells the client that the channel is open, and returns false if the setup came from somebody else. */
    boolean confirm(DatagramChannel at, InetSocketAddress from) {
        boolean isClient = from.equals(path.proven());
        if (isClient && isOpen()) {
            UdpSockets.send(at, tagged(AeronFrameType.STATUS, 0), from);
        }
        return isClient;
    }

    /** As {@link #receive}, with the frame's source. */
    boolean receiveFrom(
            DatagramChannel at,
            InetSocketAddress from,
            AeronFrameType frame,
            UnsafeBuffer datagram,
            int length,
            long nowNs) {
        // A bulk channel's first message is a ticket, which is good from wherever the client has moved to.
        if (!isSecured() && !from.equals(path.proven()) && !(lane == Lane.BULK && frame == AeronFrameType.DATA)) {
            return false;
        }
        source = from;
        arrivalSocket = at;
        return receive(frame, datagram, length, nowNs);
    }

    @Override
    public boolean transmit(ByteBuffer frame) {
        int start = frame.position();
        boolean isSent = sendToCandidate(frame);
        return UdpSockets.send(socket, frame.position(start), path.proven()) || isSent;
    }

    @Override
    public InetAddress address() {
        return path.proven().getAddress();
    }

    @Override
    public void admit() {
        expiryNs = Agent.NEVER;
        permit.admit();
    }

    @Override
    void onAuthenticFrame(int bytes, boolean isNewest, long nowNs) {
        if (isNewest && source.equals(path.proven())) {
            // The dialled address may have got a socket of its own since the channel opened, or lost it.
            socket = arrivalSocket;
        }
        if (path.onPacket(source, bytes, isNewest, nowNs)) {
            sendToCandidate(tagged(AeronFrameType.CHALLENGE, path.challenge()));
        }
    }

    /** A client that moved while its window was full needs a status before it can send the packet that moves it. */
    @Override
    void onHeartbeat(long reported) {
        if (!source.equals(path.proven())) {
            UdpSockets.send(socket, tagged(AeronFrameType.STATUS, reported), source);
        }
    }

    @Override
    void onRoundTrip(long challenge) {
        path.onEcho(source, challenge);
    }

    @Override
    void release() {
        expiryNs = Agent.NEVER;
        permit.abandon();
        unregister.run();
    }

    private boolean sendToCandidate(ByteBuffer frame) {
        InetSocketAddress candidate = path.chargeCandidate(frame.remaining());
        return candidate != null && UdpSockets.send(socket, frame, candidate);
    }
}
