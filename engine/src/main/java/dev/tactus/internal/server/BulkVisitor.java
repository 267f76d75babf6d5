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
final class BulkVisitor implements Visitor {
    private static final int ATTACH_BYTES = MessageHeaderDecoder.ENCODED_LENGTH + AttachDecoder.BLOCK_LENGTH;

    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final Context context;
    private final Door door;
    private final RoomAgent<?> room;
    private final Channel channel;
    private final long expiryNs;
    private @Nullable Transfer transfer;
    private @Nullable Link link;
    private boolean closed;

    BulkVisitor(Context context, Door door, RoomAgent<?> room, Channel channel, long nowNs) {
        this.context = context;
        this.door = door;
        this.room = room;
        this.channel = channel;
        expiryNs = nowNs + Arrival.LIFE_NS;
    }

    @Override
    public void onDatagram(DirectBuffer buffer, int offset, int length, long nowNs) {
        if (link != null && Link.isPacket(header, buffer, offset, length)) {
            link.onDatagram(buffer, offset, length, nowNs);
        } else if (length != ATTACH_BYTES
                || header.wrap(buffer, offset).templateId() != AttachDecoder.TEMPLATE_ID
                || header.blockLength() != AttachDecoder.BLOCK_LENGTH) {
            context.count(Counter.MALFORMED);
        } else if (link == null) {
            AttachDecoder attach = new AttachDecoder().wrapAndApplyHeader(buffer, offset, header);
            transfer = room.match().snapshots().find(attach.ticketHigh(), attach.ticketLow());
            if (transfer == null) {
                // An honest client's ticket is stale too, if its transfer was dropped while this channel opened.
                context.count(Counter.REPLAYED);
            } else {
                link = transfer.attach(channel, nowNs);
            }
        }
    }

    @Override
    public long service(long nowNs) {
        if (link != null && !isClosed()) {
            return link.flush(nowNs);
        }
        if (nowNs >= expiryNs || door.isShut()) {
            onClosed(nowNs);
        }
        return nowNs + Protocol.REPEAT_NS;
    }

    @Override
    public void onClosed(long nowNs) {
        closed = true;
        channel.close();
    }

    @Override
    public boolean isClosed() {
        return closed || (transfer != null && transfer.isClosed());
    }
}
