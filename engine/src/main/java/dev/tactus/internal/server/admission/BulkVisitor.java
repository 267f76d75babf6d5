package dev.tactus.internal.server.admission;

import dev.tactus.internal.codec.AttachDecoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.seat.Switchboard;
import dev.tactus.internal.server.seat.Transfer;
import dev.tactus.internal.server.seat.Visitor;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Counter;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A bulk channel, which gets nothing until it shows the ticket of a transfer. */
public final class BulkVisitor extends Visitor {
    private static final int ATTACH_BYTES = MessageHeaderDecoder.ENCODED_LENGTH + AttachDecoder.BLOCK_LENGTH;

    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final Context context;

    private @Nullable Transfer transfer;
    private @Nullable Link link;
    private boolean closed;

    public BulkVisitor(Context context, Switchboard switchboard, Channel channel, long nowNs) {
        super(context, switchboard, channel, nowNs);
        this.context = context;
    }

    @Override
    protected void receive(DirectBuffer buffer, int offset, int length, long nowNs) {
        if (link != null && Link.isPacket(header, buffer, offset, length)) {
            link.onDatagram(buffer, offset, length, nowNs);
        } else if (length != ATTACH_BYTES
                || header.wrap(buffer, offset).templateId() != AttachDecoder.TEMPLATE_ID
                || header.blockLength() != AttachDecoder.BLOCK_LENGTH) {
            context.count(Counter.MALFORMED);
        } else if (link == null) {
            AttachDecoder attach = new AttachDecoder().wrapAndApplyHeader(buffer, offset, header);
            transfer = switchboard.transfer(attach.ticketHigh(), attach.ticketLow());
            if (transfer == null) {
                // An honest client's ticket is stale too, if its transfer was dropped while this channel opened.
                context.count(Counter.REPLAYED);
            } else {
                link = transfer.attach(this, channel, nowNs);
            }
        }
    }

    @Override
    protected long service(long nowNs) {
        if (link != null && !isClosed()) {
            return link.flush(nowNs);
        }
        if (nowNs >= expiryNs || switchboard.isShut()) {
            close();
        }
        return nowNs + Protocol.REPEAT_NS;
    }

    @Override
    protected void close() {
        closed = true;
        channel.close();
    }

    @Override
    protected boolean isClosed() {
        return closed || (transfer != null && transfer.isClosed());
    }
}
