package dev.tactus.internal.server;

import dev.tactus.internal.codec.AttachDecoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Counter;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A bulk channel, which gets nothing until it shows the ticket of a transfer. */
final class BulkVisitor extends Visitor {
    private static final int ATTACH_BYTES = MessageHeaderDecoder.ENCODED_LENGTH + AttachDecoder.BLOCK_LENGTH;

    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final Context context;
    private final Door door;
    private final Channel channel;
    private final long expiryNs;
    private @Nullable Transfer transfer;
    private @Nullable Link link;
    private boolean closed;

    BulkVisitor(Context context, Door door, Channel channel, long nowNs) {
        super(context);
        this.context = context;
        this.door = door;
        this.channel = channel;
        expiryNs = nowNs + Arrival.LIFE_NS;
    }

    @Override
    void receive(DirectBuffer buffer, int offset, int length, long nowNs) {
        if (link != null && Link.isPacket(header, buffer, offset, length)) {
            link.onDatagram(buffer, offset, length, nowNs);
        } else if (length != ATTACH_BYTES
                || header.wrap(buffer, offset).templateId() != AttachDecoder.TEMPLATE_ID
                || header.blockLength() != AttachDecoder.BLOCK_LENGTH) {
            context.count(Counter.MALFORMED);
        } else if (link == null) {
            AttachDecoder attach = new AttachDecoder().wrapAndApplyHeader(buffer, offset, header);
            Transfer named = context.desk().transfers.get(attach.ticketHigh());
            transfer = named != null && named.accepts(attach.ticketHigh(), attach.ticketLow()) ? named : null;
            if (transfer == null) {
                // An honest client's ticket is stale too, if its transfer was dropped while this channel opened.
                context.count(Counter.REPLAYED);
            } else {
                link = transfer.attach(this, channel, nowNs);
            }
        }
    }

    @Override
    long service(long nowNs) {
        if (link != null && !isClosed()) {
            return link.flush(nowNs);
        }
        if (nowNs >= expiryNs || door.isShut()) {
            close();
        }
        return nowNs + Protocol.REPEAT_NS;
    }

    @Override
    void close() {
        closed = true;
        channel.close();
    }

    @Override
    boolean isClosed() {
        return closed || (transfer != null && transfer.isClosed());
    }
}
