package dev.tactus.internal.server.seat;

import dev.tactus.internal.link.Link;
import dev.tactus.internal.link.Sideband;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.wire.Protocol;
import org.jspecify.annotations.Nullable;

/** One large snapshot on its way, on a bulk channel that the client opens with this transfer's ticket. */
public final class Transfer {
    /** What a transfer has to deliver in the time that it may stand still, while others wait for its place. */
    private static final int FAIR_PROGRESS_BYTES = 256 * 1024;

    private final Context context;
    private final Connection connection;
    private final int lane;
    private final Outbound outbound;
    private final long ticketHigh;
    private final long ticketLow;
    private @Nullable Visitor visitor;
    private long delivered;
    private long advancedNs;
    private boolean closed;

    Transfer(Context context, Connection connection, int lane, Outbound outbound, long nowNs) {
        this.context = context;
        this.connection = connection;
        this.lane = lane;
        this.outbound = outbound;
        ticketHigh = context.randomLong();
        ticketLow = context.randomLong();
        advancedNs = nowNs;
        connection.switchboard().transfers.put(ticketHigh, this);
    }

    long ticketHigh() {
        return ticketHigh;
    }

    long ticketLow() {
        return ticketLow;
    }

    public boolean isClosed() {
        return closed;
    }

    /** A ticket opens one channel, since a second link on the lane would use its nonces again. */
    boolean accepts(long high, long low) {
        return !closed && visitor == null && ((high ^ ticketHigh) | (low ^ ticketLow)) == 0;
    }

    public Link attach(Visitor owner, Channel value, long nowNs) {
        visitor = owner;
        value.admit();
        Link.Role role = new Link.Role(Lane.BULK, false, context.origin().packet());
        Link link = new Link(value, connection.cipher().lane(lane), role, Sideband.NONE, context.workbench(), nowNs);
        context.tracer().watch(link, role);
        link.send(Link.Slot.SNAPSHOT, outbound);
        return link;
    }

    /** Ends a transfer that is complete. One that stands still, or crawls while others wait, loses its place. */
    void check(boolean othersWait, long nowNs) {
        if (outbound.delivered() - delivered >= (othersWait ? FAIR_PROGRESS_BYTES : 1)) {
            delivered = outbound.delivered();
            advancedNs = nowNs;
        }
        if (outbound.isDelivered()) {
            close();
        } else if (!closed && nowNs - advancedNs > Protocol.BULK_SILENCE_NS) {
            connection.onTransferStalled(nowNs);
        }
    }

    void close() {
        closed = true;
        connection.switchboard().transfers.remove(ticketHigh);
        if (visitor != null) {
            visitor.close();
            visitor.wake();
        }
    }
}
