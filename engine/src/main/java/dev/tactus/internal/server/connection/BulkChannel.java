package dev.tactus.internal.server.connection;

import dev.tactus.internal.codec.AttachDecoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.trace.LinkFactory;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Counter;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** The server's end of a bulk channel, which gets nothing until it shows the ticket of a transfer. */
public final class BulkChannel implements ChannelTable.Handler {
    private static final int ATTACH_BYTES = MessageHeaderDecoder.ENCODED_LENGTH + AttachDecoder.BLOCK_LENGTH;

    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final ChannelTable.Entry entry;
    private final BulkTransfers transfers;
    private final LinkFactory links;
    private final Counters counters;
    private @Nullable BulkTransfer transfer;
    private @Nullable Link link;
    private boolean closed;

    public BulkChannel(ChannelTable.Entry entry, BulkTransfers transfers, LinkFactory links, Counters counters) {
        this.entry = entry;
        this.transfers = transfers;
        this.links = links;
        this.counters = counters;
    }

    @Override
    public void onDatagram(DirectBuffer buffer, int offset, int length, long nowNs) {
        if (Link.isPacket(header, buffer, offset, length)) {
            // A keep-alive can come first, if the ticket was lost.
            if (link != null) {
                link.onDatagram(buffer, offset, length, nowNs);
            }
        } else if (length != ATTACH_BYTES
                || header.wrap(buffer, offset).templateId() != AttachDecoder.TEMPLATE_ID
                || header.blockLength() != AttachDecoder.BLOCK_LENGTH) {
            counters.increment(Counter.MALFORMED);
        } else if (link == null) {
            AttachDecoder attach = new AttachDecoder().wrapAndApplyHeader(buffer, offset, header);
            transfer = transfers.redeem(new BulkTransfer.Ticket(attach.ticketHigh(), attach.ticketLow()));
            if (transfer == null) {
                // An honest client's ticket is stale too, if its transfer was dropped while this channel opened.
                counters.increment(Counter.REPLAYED);
            } else {
                link = transfer.attach(entry, links, nowNs);
            }
        }
    }

    @Override
    public long service(long nowNs) {
        if (link != null) {
            return link.flush(nowNs);
        }
        if (nowNs >= entry.expiryNs() || entry.isShuttingDown()) {
            close();
        }
        return nowNs + Protocol.REPEAT_NS;
    }

    @Override
    public void close() {
        closed = true;
        entry.channel().close();
    }

    @Override
    public boolean isClosed() {
        return closed || (transfer != null && transfer.isClosed());
    }
}
