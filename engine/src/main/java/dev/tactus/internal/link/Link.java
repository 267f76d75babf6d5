package dev.tactus.internal.link;

import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.SealedDecoder;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.stream.Inbound;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Counter;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One end of an encrypted link: decides when a packet goes, and what is in it. Every packet acknowledges, and repeats
 * what the peer has not acknowledged, so a loss costs the time to the next packet and not a round trip. Its times are
 * never negative.
 *
 * <p>A packet goes for one of these causes. {@link PathEstimate} says when a link is clean, lossy or congested.
 *
 * <ul>
 *   <li>New bytes go at once. The packet also repeats the newest unacknowledged bytes of each stream as far as they
 *       fit, unless that is only a part of what the last packet brought.
 *   <li>On a lossy link that is not congested, a second copy follows 3.5 ms later.
 *   <li>Bytes are repaired when an acknowledgement shows a gap that no later packet repeated. They are also repaired if
 *       none comes within the round trip, four times its deviation, an acknowledgement's longest wait and 10 ms.
 *   <li>An acknowledgement goes with the next packet, or by itself after 25 ms (50 on a clean link) or 14 packets. It
 *       goes at once for a control message, and from a client whose link is not clean, unless that side has sent within
 *       12 ms.
 *   <li>Signals go with the next packet once they are due, or by themselves after 25 ms without one.
 *   <li>A keep-alive goes after 100 ms without a packet.
 * </ul>
 *
 * <p>A clean link repeats only what its last three packets brought, up to 256 bytes. So in a crowded room, or in a
 * burst of four packets, the first loss costs a round trip, and the next ones do not. A congested link repeats at most
 * 32 bytes, and spaces its packets by half the queueing delay, so that several ticks share one. A backlog of more than
 * a packet, and any snapshot, goes at the rate of the {@link Pacer}.
 */
public final class Link {

    /** What a link is for, which end this is, and the number of its first packet. */
    public record Role(Lane lane, boolean client, long firstPacket) {}

    /** The longest that an acknowledgement waits for a packet that is sent anyway, on a link without loss. */
    static final long ACK_DELAY_NS = 50_000_000;

    /** The same on any other link, and for signals. It is also the pause between tries of a channel that takes nothing. */
    static final long WAIT_NS = 25_000_000;

    /** An acknowledgement that is urgent still waits for this long after the last packet. */
    private static final long ACK_GAP_NS = 12_000_000;

    /** Often enough that two acknowledgements cover each packet. */
    private static final int ACK_EVERY_PACKETS = 14;

    /** Packets sent back to back tend to be lost together, so a second copy waits. */
    private static final long COPY_DELAY_NS = 3_500_000;

    private static final long SILENCE_NS = 400_000_000;
    private static final long RETRY_NS = 1_000_000;
    private static final int UNPACED_BYTES = 1024;
    private static final int CONGESTED_REPEAT_BYTES = 32;

    /** The most to repeat on a link without loss. It covers a small match, and spares a large one the bytes. */
    private static final int CLEAN_REPEAT_BYTES = 256;

    private static final int SIGNAL_SPACE_BYTES = 192;
    private static final long NEVER = Long.MAX_VALUE;

    private final PathEstimate path = new PathEstimate();
    private final Pacer pacer = new Pacer();
    private final Channel channel;
    private final PacketCipher cipher;
    private final Sideband sideband;
    private final Counters counters;
    private final boolean client;
    private final ReceivedPackets received;
    private final SentPackets sent;
    private final PacketReader reader;
    private final PacketWriter writer;
    private @Nullable Outbound control;
    private @Nullable Outbound data;
    private @Nullable Outbound snapshot;
    private @Nullable LinkObserver observer;
    private SignalFrames signalFrames = SignalFrames.NONE;
    private long heardNs;
    private long sentNs;
    private long blockedUntilNs;
    private long ackDueNs = NEVER;
    private long copyDueNs = NEVER;
    private int unacknowledged;
    private long bytesIn;
    private long bytesOut;

    /** A link that has no streams yet. */
    public Link(Channel channel, PacketCipher cipher, Role role, Sideband sideband, PacketBuffers buffers, long nowNs) {
        this.channel = channel;
        this.sideband = sideband;
        this.cipher = cipher;
        counters = buffers.counters;
        reader = buffers.reader;
        writer = buffers.writer;
        client = role.client();
        received = new ReceivedPackets(role.firstPacket());
        sent = new SentPackets(role.firstPacket(), path, pacer, writer, nowNs);
        heardNs = nowNs;
        sentNs = nowNs;
        channel.secure(cipher);
    }

    /** Whether a datagram claims to be a link's packet, and not part of a handshake. */
    public static boolean isPacket(MessageHeaderDecoder header, DirectBuffer buffer, int offset, int length) {
        return length >= MessageHeaderDecoder.ENCODED_LENGTH
                && header.wrap(buffer, offset).templateId() == SealedDecoder.TEMPLATE_ID;
    }

    /** Sends this stream, or none, in place of the slot's earlier one. */
    public void send(StreamSlot slot, @Nullable Outbound stream) {
        sent.follow(slot, stream);
        switch (slot) {
            case CONTROL -> control = stream;
            case DATA -> data = stream;
            case SNAPSHOT -> snapshot = stream;
        }
    }

    /** Receives this stream in place of the slot's earlier one. */
    public void receive(StreamSlot slot, Inbound stream) {
        received.receive(slot, stream);
    }

    /** Exchanges signals from now on. */
    public void carry(SignalFrames value) {
        signalFrames = value;
        sent.signalFrames = value;
    }

    /** Shows everything from now on to an observer. */
    public void setObserver(LinkObserver value) {
        observer = value;
    }

    @Nullable
    LinkObserver observer() {
        return observer;
    }

    /**
     * Runs the action after each control segment, so that later segments of the packet can use a stream that it
     * announces.
     */
    void onControl(Runnable action) {
        received.onControl(action);
    }

    /** Takes the datagram that the channel is delivering, and returns whether it was a new and authentic packet. */
    public boolean onDatagram(DirectBuffer buffer, int offset, int length, long nowNs) {
        if (!reader.open(cipher, received, channel.arrivalPosition(), buffer, offset, length, nowNs)) {
            return false;
        }
        channel.onAuthentic(reader.isNewest(received));
        read(length, nowNs);
        return true;
    }

    /** Takes a datagram that came at this position before there were keys. It can no longer move the channel. */
    public void onEarlyDatagram(DirectBuffer datagram, long position, long nowNs) {
        if (reader.open(cipher, received, position, datagram, 0, datagram.capacity(), nowNs)) {
            read(datagram.capacity(), nowNs);
        }
    }

    private void read(int length, long nowNs) {
        heardNs = nowNs;
        bytesIn += length;
        boolean hasSegment = reader.read(received, sent, sideband, signalFrames, nowNs);
        // After its messages, so that a stream is announced before its first bytes, as on the sending side.
        if (observer != null) {
            reader.show(observer);
        }
        if (hasSegment) {
            // A client that misses packets answers at once, which starts repairs and keeps the server's repetition
            // short.
            boolean clean = PathEstimate.isClean(received.loss());
            boolean urgent = reader.hadControl() || (client && !clean);
            boolean prompt = urgent && nowNs - sentNs >= ACK_GAP_NS && !path.isCongested();
            long waitNs = clean && !urgent ? ACK_DELAY_NS : WAIT_NS;
            ackDueNs = Math.min(ackDueNs, prompt ? nowNs : nowNs + waitNs);
            if (++unacknowledged >= ACK_EVERY_PACKETS) {
                sendNow(nowNs);
            }
        }
    }

    /** Sends a packet at once, if only to acknowledge. */
    public void sendNow(long nowNs) {
        if (channel.isOpen()) {
            sendPacket(false, nowNs);
        }
    }

    /** Sends whatever is due, and returns when to call again unless something happens before. */
    public long flush(long nowNs) {
        if (!channel.isOpen()) {
            return nowNs + WAIT_NS;
        }
        while (true) {
            long overdueNs = sent.expire(nowNs);
            boolean backlog = pending(control) + pending(data) > UNPACED_BYTES;
            long pacedNs = backlog || pending(snapshot) > 0 ? pacer.readyNs(nowNs) : NEVER;
            long dueNs = dueNs(backlog, pacedNs, nowNs);
            if (dueNs > nowNs) {
                return Math.min(dueNs, overdueNs);
            }
            sendPacket(pacedNs <= nowNs, nowNs);
        }
    }

    /** This side's clock skipped a freeze. */
    public void onClockSkipped() {
        sent.onClockSkipped();
    }

    /** When the last authentic packet came. */
    public long heardNs() {
        return heardNs;
    }

    /** When the peer last showed that both directions work. */
    public long acknowledgedNs() {
        return sent.acknowledgedNs();
    }

    /** The round trip, and the loss on the way out. */
    public PathEstimate path() {
        return path;
    }

    /** The share of the peer's recent packets that did not come. */
    public double lossIn() {
        return received.loss();
    }

    /** Bytes of authentic packets received. */
    public long bytesIn() {
        return bytesIn;
    }

    /** Bytes of packets sent. */
    public long bytesOut() {
        return bytesOut;
    }

    private long dueNs(boolean backlog, long pacedNs, long nowNs) {
        long dueNs = Math.min(sentNs + Protocol.REPEAT_NS, ackDueNs);
        // A peer that does not answer gets only keep-alives: more would pile up, and reach it stale.
        if (nowNs - sent.acknowledgedNs() <= path.roundTripNs() + SILENCE_NS) {
            dueNs = Math.min(dueNs, Math.min(pacedNs, inFlight() ? copyDueNs : NEVER));
            // Like an acknowledgement, signals wait a while for a packet that is sent anyway.
            dueNs = Math.min(dueNs, Math.max(signalsDueNs(nowNs), sentNs + WAIT_NS));
            if (!backlog && pending(control) + pending(data) > 0) {
                long spacingNs = path.isCongested() ? path.queueNs() / 2 : 0;
                dueNs = Math.min(dueNs, sentNs + spacingNs);
            }
        }
        return Math.max(dueNs, blockedUntilNs);
    }

    private void sendPacket(boolean paced, long nowNs) {
        boolean congested = path.wasRecentlyCongested(nowNs);
        boolean carriesStreams = paced || pending(control) + pending(data) <= UNPACED_BYTES;
        boolean fresh = carriesStreams && (fresh(control) || fresh(data));
        boolean copy = !fresh && nowNs >= copyDueNs && inFlight();
        writer.begin(sent.begin(nowNs), received, sideband, nowNs);
        boolean forSnapshot = paced && !fresh && pending(snapshot) > 0;
        boolean clean = PathEstimate.isClean(path.loss());
        int usualBytes = clean ? CLEAN_REPEAT_BYTES : Channel.MAX_BYTES;
        int repeatBytes = forSnapshot ? 0 : congested ? CONGESTED_REPEAT_BYTES : usualBytes;
        boolean signals = signalsDueNs(nowNs) <= nowNs;
        if (signals) {
            // Repetition alone could fill every packet.
            long spareBytes = UNPACED_BYTES - SIGNAL_SPACE_BYTES - pending(control) - pending(data);
            repeatBytes = (int) Math.max(0, Math.min(repeatBytes, spareBytes));
        }
        if (control != null && (paced || pending(control) <= UNPACED_BYTES)) {
            // Repetition gets only the space that nothing new needs.
            long spareBytes = Math.max(0, UNPACED_BYTES - pending(control) - pending(data));
            control.fill(sent, (int) Math.min(repeatBytes, spareBytes));
        }
        if (data != null && carriesStreams) {
            data.fill(sent, clean ? (int) Math.min(repeatBytes, data.recentBytes()) : repeatBytes);
        }
        if (snapshot != null && paced) {
            snapshot.fill(sent, 0);
        }
        if (signals) {
            writer.add(signalFrames, nowNs);
        }
        int length = writer.send(cipher, channel);
        if (length == 0) {
            sent.onNotSent();
            blockedUntilNs = nowNs + (nowNs - sentNs > Protocol.REPEAT_NS ? WAIT_NS : RETRY_NS);
            return;
        }
        if (observer != null) {
            writer.show(observer);
        }
        sent.onSent(length);
        if (paced) {
            pacer.spend(length);
        }
        counters.increment(Counter.PACKETS_SENT);
        if (copy) {
            counters.increment(Counter.SECOND_COPIES);
        }
        if (fresh || nowNs >= copyDueNs) {
            copyDueNs = fresh && path.isLossy() && !congested ? nowNs + COPY_DELAY_NS : NEVER;
        }
        bytesOut += length;
        sentNs = nowNs;
        ackDueNs = NEVER;
        unacknowledged = 0;
    }

    private long signalsDueNs(long nowNs) {
        boolean backlog = pending(control) + pending(data) + pending(snapshot) > UNPACED_BYTES;
        return signalFrames.dueNs(backlog || path.wasRecentlyCongested(nowNs), nowNs);
    }

    private boolean inFlight() {
        return (control != null && control.isInFlight()) || (data != null && data.isInFlight());
    }

    private static boolean fresh(@Nullable Outbound stream) {
        return stream != null && stream.freshBytes() > 0;
    }

    private static long pending(@Nullable Outbound stream) {
        return stream == null ? 0 : stream.pendingBytes();
    }
}
