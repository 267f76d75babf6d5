package dev.tactus.internal.connection;

import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.gate.AeronFrameWriter;
import dev.tactus.internal.gate.PendingConnections;
import dev.tactus.internal.gate.SocketRole;
import dev.tactus.internal.loop.Deadlines;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.ClientPath;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.RelayedAddress;
import dev.tactus.internal.thread.OwnedBy;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The server's end of a channel. It is created when the client has echoed its cookie, and follows its address.
 *
 * <p>A client whose window is full can send only heartbeats, and may move meanwhile. So the status that answers a
 * heartbeat also goes to the heartbeat's source, which is 36 bytes for 32.
 */
@OwnedBy(OwnedBy.Role.NETWORK)
final class ServerChannel extends AeronChannel {
    /** How long a channel may wait for admission, of which a game's own check may take half. */
    private static final long UNADMITTED_NS = TimeUnit.SECONDS.toNanos(10);

    /** If an expiry is noticed this late, the server process was suspended or stalled. */
    private static final long FREEZE_NS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final long EXTENSION_NS = TimeUnit.SECONDS.toNanos(2);

    /** What a channel needs of the gate that made it. */
    interface Owner {
        /** Sends from this socket or through the guest's relay, and returns whether the system took the frame. */
        boolean send(DatagramChannel socket, ByteBuffer frame, SocketAddress to);

        void onAdmitted(ServerChannel channel);

        void onClosed(ServerChannel channel);
    }

    private final ClientPath<SocketAddress> path;
    private final PendingConnections.Permit permit;
    private final Owner gate;
    private final boolean isInvited;

    /** The socket at the address that the client dialled. */
    private DatagramChannel socket;

    /** The same for a new address, which may reach another of the server's. */
    private DatagramChannel candidateSocket;

    /** Where the frame that is being received came from, and where it arrived. */
    private SocketAddress source;

    private DatagramChannel arrivalSocket;

    private boolean isTooNarrow;
    private boolean extended;
    private long expiryNs;

    ServerChannel(
            Lane lane,
            int sessionId,
            AeronFrameWriter writer,
            DatagramChannel socket,
            ClientPath<SocketAddress> path,
            PendingConnections.Permit permit,
            Owner gate,
            long nowNs) {
        super(SocketRole.SERVER, lane, sessionId, writer);
        this.socket = socket;
        this.path = path;
        this.permit = permit;
        this.gate = gate;
        source = path.proven();
        isInvited = source instanceof RelayedAddress;
        arrivalSocket = socket;
        candidateSocket = socket;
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
    boolean confirm(DatagramChannel at, SocketAddress from) {
        boolean isClient = from.equals(path.proven());
        if (isClient && isOpen()) {
            gate.send(at, tagged(AeronFrameType.STATUS, 0), from);
        }
        return isClient;
    }

    /** As {@link #receive}, with the frame's source. */
    boolean receiveFrom(
            DatagramChannel at,
            SocketAddress from,
            AeronFrameType frame,
            UnsafeBuffer datagram,
            int length,
            long nowNs) {
        // A bulk channel's first message is a ticket, which is good from wherever the client has moved to.
        if (key() == null && !from.equals(path.proven()) && !(lane == Lane.BULK && frame == AeronFrameType.DATA)) {
            return false;
        }
        source = from;
        arrivalSocket = at;
        boolean passed = receive(frame, datagram, length, nowNs);
        if (isTooNarrow) {
            closeAndNotify(nowNs);
        }
        return passed;
    }

    @Override
    public boolean transmit(ByteBuffer frame) {
        int start = frame.position();
        boolean isSent = sendToCandidate(frame);
        return gate.send(socket, frame.position(start), path.proven()) || isSent;
    }

    @Override
    public InetAddress address() {
        return RelayedAddress.originOf(path.proven()).getAddress();
    }

    @Override
    public boolean isInvited() {
        return isInvited;
    }

    @Override
    public void admit() {
        expiryNs = Agent.NEVER;
        permit.admit();
        gate.onAdmitted(this);
    }

    @Override
    void onAuthenticFrame(int bytes, boolean isNewest, long nowNs) {
        if (isNewest && source.equals(path.proven())) {
            // The dialled address may have got a socket of its own since the channel opened, or lost it.
            socket = arrivalSocket;
        } else if (isNewest) {
            candidateSocket = arrivalSocket;
        }
        switch (path.onPacket(source, bytes, isNewest, nowNs)) {
            case CHALLENGE -> sendToCandidate(tagged(AeronFrameType.CHALLENGE, path.challenge()));
            case TEST_SIZE -> {
                tagged(AeronFrameType.CHALLENGE, path.sizeChallenge());
                gate.send(socket, writer.padded(), source);
            }
            case CLOSE -> isTooNarrow = true;
            case NONE -> {}
        }
    }

    /** A client that moved while its window was full needs a status before it can send the packet that moves it. */
    @Override
    void onHeartbeat(long reported) {
        if (!source.equals(path.proven())) {
            gate.send(socket, tagged(AeronFrameType.STATUS, reported), source);
        }
    }

    @Override
    void onRoundTrip(long challenge, boolean isLargest) {
        path.onEcho(source, challenge, isLargest);
        if (source.equals(path.proven())) {
            socket = arrivalSocket;
        }
    }

    @Override
    void release() {
        expiryNs = Agent.NEVER;
        permit.abandon();
        gate.onClosed(this);
    }

    private boolean sendToCandidate(ByteBuffer frame) {
        SocketAddress candidate = path.chargeCandidate(frame.remaining());
        return candidate != null && gate.send(candidateSocket, frame, candidate);
    }
}
