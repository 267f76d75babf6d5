package dev.tactus.internal.cluster.replication;

import dev.tactus.internal.link.Link;
import dev.tactus.internal.link.PacketBuffers;
import dev.tactus.internal.link.Sideband;
import dev.tactus.internal.link.StreamSlot;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.secure.PacketCipher;
import org.agrona.DirectBuffer;

/** One end of the encrypted link between two servers: its packets, its heartbeat, and how long the other end has been silent. */
final class ServerLink {
    static final int DATA_STREAM = 1;
    static final int SNAPSHOT_STREAM = 2;

    private static final long HEARTBEAT_NS = 40_000_000;

    /** A link that has not worked for this long is closed, and its primary dials again. */
    static final long LIFE_NS = 3_000_000_000L;

    /** How long a closing server waits for its last messages to arrive. */
    private static final long LINGER_NS = 300_000_000;

    private final dev.tactus.internal.codec.MessageHeaderDecoder header =
            new dev.tactus.internal.codec.MessageHeaderDecoder();
    private final Link link;
    private long seenBytesOut;
    private long heartbeatNs;
    private long lingerUntilNs = Long.MAX_VALUE;

    ServerLink(
            Channel channel,
            PacketCipher cipher,
            PacketBuffers buffers,
            MessageQueue out,
            MessageInbox in,
            long nowNs) {
        link = new Link(channel, cipher, new Link.Role(Lane.MAIN, false, 0), Sideband.NONE, buffers, nowNs);
        link.send(StreamSlot.DATA, out.outbound());
        link.receive(StreamSlot.DATA, in.inbound());
    }

    void sendSnapshots(MessageQueue out) {
        link.send(StreamSlot.SNAPSHOT, out.outbound());
    }

    void receiveSnapshots(MessageInbox in) {
        link.receive(StreamSlot.SNAPSHOT, in.inbound());
    }

    /** Returns whether the datagram was a new and authentic packet. */
    boolean onDatagram(DirectBuffer buffer, int offset, int length, long nowNs) {
        return Link.isPacket(header, buffer, offset, length) && link.onDatagram(buffer, offset, length, nowNs);
    }

    /** Sends what is due, and returns when to call again. */
    long flush(long nowNs) {
        long dueNs = link.flush(nowNs);
        if (seenBytesOut == link.bytesOut() && nowNs >= heartbeatNs) {
            link.sendNow(nowNs);
            heartbeatNs = nowNs + HEARTBEAT_NS;
        }
        if (seenBytesOut != link.bytesOut()) {
            seenBytesOut = link.bytesOut();
            heartbeatNs = nowNs + HEARTBEAT_NS;
        }
        return Math.min(dueNs, heartbeatNs);
    }

    /** Whether nothing has come for a time, or nothing has got through the other way for twice that. */
    boolean isSilent(long limitNs, long nowNs) {
        return nowNs - link.heardNs() > limitNs
                || nowNs - link.acknowledgedNs() > 2 * limitNs + link.path().roundTripNs();
    }

    /** Whether the link is to close: it has stopped working, or its server is closing and has nothing left to say. */
    boolean isSpent(MessageQueue out, boolean isShuttingDown, long nowNs) {
        if (isShuttingDown) {
            lingerUntilNs = Math.min(lingerUntilNs, out.backlogBytes() == 0 ? nowNs : nowNs + LINGER_NS);
        }
        return out.hasOverflowed() || nowNs >= lingerUntilNs || nowNs - link.acknowledgedNs() > LIFE_NS;
    }
}
