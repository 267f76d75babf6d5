package dev.tactus.internal.client.network;

import dev.tactus.internal.client.shared.ClientClock;
import dev.tactus.internal.client.shared.IncomingSnapshot;
import dev.tactus.internal.client.shared.LinkStatistics;
import dev.tactus.internal.codec.AttachEncoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.SnapshotDecoder;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.link.StreamSlot;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.snapshot.PackedState;
import dev.tactus.internal.stream.Inbound;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.Protocol;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Receives one snapshot, on the main link or on a bulk channel of its own, and has it unpacked for the game. */
final class SnapshotDownload implements Receiver {
    private static final long OPEN_POLL_NS = 5_000_000;

    private final ClientClock clock;
    private final LinkStatistics statistics;
    private final SnapshotUnpacker unpacker;
    private final IncomingSnapshot snapshot;
    private final Inbound inbound;
    private final int stateBytes;
    private final long checksum;
    private final UnsafeBuffer attach =
            new UnsafeBuffer(new byte[MessageHeaderEncoder.ENCODED_LENGTH + AttachEncoder.BLOCK_LENGTH]);
    private @Nullable StreamBuffer bytes;
    private @Nullable Channel channel;
    private @Nullable Link link;
    private long attachDueNs;
    private boolean attached;

    /** Takes memory for the whole packed snapshot. */
    SnapshotDownload(
            IncomingSnapshot snapshot,
            SnapshotDecoder offer,
            ClientClock clock,
            LinkStatistics statistics,
            SnapshotUnpacker unpacker) {
        this.clock = clock;
        this.statistics = statistics;
        this.unpacker = unpacker;
        this.snapshot = snapshot;
        StreamBuffer buffer = new StreamBuffer(offer.packedBytes(), 0);
        bytes = buffer;
        inbound = new Inbound(offer.stream(), buffer);
        stateBytes = offer.stateBytes();
        checksum = offer.checksum();
        if (offer.bulkLane() != 0) {
            // Read before a channel is dialled, since an offer that is cut short throws here.
            new AttachEncoder()
                    .wrapAndApplyHeader(attach, 0, new MessageHeaderEncoder())
                    .ticketHigh(offer.ticketHigh())
                    .ticketLow(offer.ticketLow());
        }
    }

    /** Receives the snapshot on the connection's own link. */
    void receiveOn(Link main) {
        main.receive(StreamSlot.SNAPSHOT, inbound);
    }

    /** Receives it on a new bulk channel, which the ticket in the offer opens. */
    void receiveOn(Channel bulk, Link bulkLink) {
        channel = bulk;
        link = bulkLink;
        receiveOn(bulkLink);
    }

    int stream() {
        return inbound.id();
    }

    boolean isComplete() {
        return snapshot.isDownloaded();
    }

    boolean isLost(long nowNs) {
        return link != null && nowNs - link.heardNs() > Protocol.BULK_SILENCE_NS;
    }

    /** Does what is due, and returns when to call again. */
    long service(long nowNs) {
        StreamBuffer buffer = bytes;
        if (buffer == null) {
            return Long.MAX_VALUE;
        }
        snapshot.setProgress((double) buffer.end() / buffer.capacity());
        if (buffer.free() == 0) {
            finish(buffer, nowNs);
            return Long.MAX_VALUE;
        }
        if (link == null || channel == null) {
            return Long.MAX_VALUE;
        }
        if (attached) {
            return link.flush(nowNs);
        }
        if (nowNs >= attachDueNs) {
            boolean sent = channel.send(attach, 0, attach.capacity());
            if (sent) {
                // If this client's address has changed, only a sealed packet makes the server follow.
                link.sendNow(nowNs);
            }
            attachDueNs = nowNs + (sent ? Protocol.REPEAT_NS : OPEN_POLL_NS);
        }
        return attachDueNs;
    }

    void close() {
        snapshot.abandon();
        bytes = null;
        inbound.discard();
        if (channel != null && link != null) {
            channel.close();
            statistics.addBytes(link.bytesIn(), link.bytesOut());
        }
        channel = null;
        link = null;
    }

    @Override
    public void onDatagram(DirectBuffer buffer, int offset, int length, long platformNs) {
        attached |= link != null && link.onDatagram(buffer, offset, length, clock.fromPlatform(platformNs));
    }

    @Override
    public void onClosed(long platformNs) {
        // The silence that follows makes the client reconnect.
    }

    private void finish(StreamBuffer buffer, long nowNs) {
        if (link != null) {
            link.sendNow(nowNs);
        }
        snapshot.onDownloaded();
        close();
        unpacker.unpack(new PackedState(buffer.array(), buffer.capacity(), stateBytes, checksum), snapshot);
    }
}
