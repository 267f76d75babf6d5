package dev.tactus.internal.server.connection;

import dev.tactus.internal.link.Link;
import dev.tactus.internal.link.Sideband;
import dev.tactus.internal.link.StreamSlot;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.trace.LinkFactory;
import dev.tactus.internal.wire.Protocol;
import org.jspecify.annotations.Nullable;

/** One large snapshot on its way, on a bulk channel that the client opens with this transfer's ticket. */
public final class BulkTransfer {
    /** Lets one channel attach to a transfer. Nobody can guess it. */
    public record Ticket(long high, long low) {}

    /**
     * While other clients wait for a transfer, one that delivers less than this in {@link Protocol#BULK_SILENCE_NS}
     * counts as stalled.
     */
    private static final int FAIR_PROGRESS_BYTES = 256 * 1024;

    private final Ticket ticket;
    private final int lane;
    private final PacketCipher cipher;
    private final Outbound snapshot;
    private final Runnable onClosed;
    private ChannelTable.@Nullable Entry channel;
    private long delivered;
    private long advancedNs;
    private boolean closed;

    BulkTransfer(Ticket ticket, int lane, PacketCipher cipher, Outbound snapshot, Runnable onClosed, long nowNs) {
        this.ticket = ticket;
        this.lane = lane;
        this.cipher = cipher;
        this.snapshot = snapshot;
        this.onClosed = onClosed;
        advancedNs = nowNs;
    }

    public Ticket ticket() {
        return ticket;
    }

    public int lane() {
        return lane;
    }

    public boolean isClosed() {
        return closed;
    }

    /**
     * Returns whether the transfer has stopped, or is too slow while others wait. It also closes a transfer that is
     * complete.
     */
    public boolean isStalled(boolean othersWait, long nowNs) {
        if (snapshot.delivered() - delivered >= (othersWait ? FAIR_PROGRESS_BYTES : 1)) {
            delivered = snapshot.delivered();
            advancedNs = nowNs;
        }
        if (snapshot.isDelivered()) {
            close();
        }
        return !closed && nowNs - advancedNs > Protocol.BULK_SILENCE_NS;
    }

    public void close() {
        closed = true;
        onClosed.run();
        if (channel != null) {
            channel.channel().close();
            channel.wake();
        }
    }

    Link attach(ChannelTable.Entry entry, LinkFactory links, long nowNs) {
        channel = entry;
        entry.channel().admit();
        Link link = links.open(entry.channel(), Lane.BULK, cipher, Sideband.NONE, nowNs);
        link.send(StreamSlot.SNAPSHOT, snapshot);
        return link;
    }
}
