package dev.tactus.internal.stream;

import java.util.concurrent.atomic.AtomicLongFieldUpdater;

/**
 * The sending end of a stream on one link: what is new, what is worth repeating and what must be repaired. Many can
 * read one buffer, which is how a bundle is encoded once for all clients. It belongs to the network thread.
 */
public final class Outbound {
    /** The packet that is being filled. */
    public interface Packet {
        /** The packet's number. */
        long number();

        /** How many bytes one more segment can have; 0 or less if there is no space for one. */
        int space();

        /** Adds the stream's bytes between two positions. */
        void add(Outbound stream, long from, long to);
    }

    private static final AtomicLongFieldUpdater<Outbound> DELIVERED =
            AtomicLongFieldUpdater.newUpdater(Outbound.class, "delivered");

    private final int id;
    private final StreamBuffer buffer;
    private final RangeSet acknowledged;
    private final RangeSet lost;
    private volatile long delivered;
    private long sent;
    private long limit = Long.MAX_VALUE;

    // Where the fresh bytes began in each of the last three packets that had any, newest first.
    private long freshStart;
    private long secondStart;
    private long thirdStart;

    private long tailStart;
    private long tailPacket = -1;

    /** Sends the buffer from a position on. */
    public Outbound(int id, StreamBuffer buffer, long position) {
        this.id = id;
        this.buffer = buffer;
        this.acknowledged = new RangeSet(Inbound.gapsFor(buffer));
        this.lost = new RangeSet(Inbound.gapsFor(buffer));
        this.delivered = position;
        this.sent = position;
        freshStart = position;
        secondStart = position;
        thirdStart = position;
        acknowledged.add(-1, position);
    }

    /** The id that this stream's segments carry. */
    public int id() {
        return id;
    }

    /** Where the bytes come from. */
    public StreamBuffer buffer() {
        return buffer;
    }

    /** The position up to which the peer has everything. Any thread may ask. */
    public long delivered() {
        return delivered;
    }

    /** Whether the peer has all that the buffer holds. */
    public boolean isDelivered() {
        return delivered() >= buffer.end();
    }

    /** Whether bytes were sent that the peer has not acknowledged. */
    public boolean isInFlight() {
        return delivered() < sent;
    }

    /** Sends nothing from this position on. */
    public void limit(long position) {
        limit = position;
    }

    /** How many bytes have never been sent and may be. */
    public long freshBytes() {
        return Math.max(0, Math.min(buffer.end(), limit) - sent);
    }

    /** How many bytes were fresh in the last three packets that had any. */
    public long recentBytes() {
        return sent - thirdStart;
    }

    /** How many bytes wait to be sent, for the first time or again. With several gaps it errs on the high side. */
    public long pendingBytes() {
        return freshBytes() + (hasLost() ? lost.lastEnd() - lost.firstStart() : 0);
    }

    /**
     * Puts in a packet what is lost, then what is fresh, and before the fresh bytes as many of the newest
     * unacknowledged ones as fit.
     *
     * @param repeatBytes the most to repeat
     */
    public void fill(Packet packet, int repeatBytes) {
        long available = freshBytes();
        for (int space = packet.space(); space > 0; space = packet.space()) {
            long fresh = Math.min(available, space);
            long tail = Math.max(acknowledged.lastEnd(), sent - Math.min(repeatBytes, space - fresh));
            if (fresh > 0 && tail > Math.max(acknowledged.lastEnd(), freshStart)) {
                // Repeating only a part of the last packet's fresh bytes would not make up for its loss, so none is
                // repeated.
                tail = Math.max(tail, sent);
            }
            if (hasLost() && lost.firstStart() < tail) {
                long from = lost.firstStart();
                long to = Math.min(Math.min(lost.firstEnd(), acknowledged.nextPresent(from)), from + space);
                lost.removeBefore(to);
                packet.add(this, from, to);
                continue;
            }
            if (tail < sent + fresh) {
                lost.clear();
                if (fresh > 0) {
                    thirdStart = secondStart;
                    secondStart = freshStart;
                    freshStart = sent;
                }
                sent += fresh;
                tailStart = tail;
                tailPacket = packet.number();
                packet.add(this, tail, sent);
            }
            return;
        }
    }

    /** The peer has a segment. */
    public void onAcknowledged(long from, long to) {
        if (!acknowledged.add(from, to)) {
            lost.cover(from, to);
        }
        DELIVERED.lazySet(this, acknowledged.firstEnd());
    }

    /** A segment is taken for lost. Bytes that a later packet has repeated are sent again only if that one is lost too. */
    public void onLost(long packetNumber, long from, long to) {
        long end = tailPacket > packetNumber ? Math.min(to, tailStart) : to;
        long start = acknowledged.nextMissing(from);
        if (start < end) {
            lost.cover(start, end);
        }
    }

    /** Drops from the front of the lost ranges what has arrived after all. */
    private boolean hasLost() {
        while (!lost.isEmpty()) {
            long missing = acknowledged.nextMissing(lost.firstStart());
            if (missing == lost.firstStart()) {
                return true;
            }
            lost.removeBefore(missing);
        }
        return false;
    }
}
