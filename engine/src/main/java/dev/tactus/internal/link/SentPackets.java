package dev.tactus.internal.link;

import dev.tactus.internal.codec.AcknowledgementDecoder;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.ShortForm;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What each packet in flight carried, so that an acknowledgement or a timeout can be passed on to the streams. */
final class SentPackets implements Outbound.Packet {
    /** The most segments in one packet. */
    private static final int SEGMENTS = 4;

    // A packet's record is a few neighbouring longs, so that reading it costs one cache miss.
    private static final int SENT_NS = 0;
    private static final int BYTES = 1;
    private static final int SEGMENT_COUNT = 2;
    /** Sixteen bits for each segment: its stream's slot above its length. */
    private static final int SHAPES = 3;

    private static final int STARTS = 4;
    private static final int RECORD_LONGS = STARTS + SEGMENTS;
    private static final int LENGTH_BITS = 14;

    /** Enough for half a second at 60 ticks a second. A link that has more in flight doubles it. */
    private static final int FIRST_CAPACITY = 32;

    private static final int MAX_CAPACITY = 4096;

    /** Added to the longest that a peer holds an acknowledgement. */
    private static final long HOLD_MARGIN_NS = 10_000_000;

    SignalFrames signalFrames = SignalFrames.NONE;

    private final PathEstimate path;
    private final Pacer pacer;
    private final PacketWriter writer;
    private final @Nullable Outbound[] streams = new Outbound[StreamSlot.COUNT];
    /** For each slot, the first packet that can have carried its present stream. */
    private final long[] firstPackets = new long[StreamSlot.COUNT];

    private int capacity = FIRST_CAPACITY;
    private long[] records = new long[FIRST_CAPACITY * RECORD_LONGS];
    private long next;
    private long unresolved;
    private long unexpired;
    private long firstTimed;
    private long acknowledgedNs;

    SentPackets(long first, PathEstimate path, Pacer pacer, PacketWriter writer, long nowNs) {
        this.path = path;
        this.pacer = pacer;
        this.writer = writer;
        next = first;
        unresolved = first;
        unexpired = first;
        firstTimed = first;
        acknowledgedNs = nowNs;
    }

    /** Sets a slot's stream. Acknowledgements and losses of the slot's earlier stream are ignored from now on. */
    void follow(StreamSlot slot, @Nullable Outbound stream) {
        if (streams[slot.ordinal()] != stream) {
            streams[slot.ordinal()] = stream;
            firstPackets[slot.ordinal()] = next;
        }
    }

    /** When the peer last showed that it hears this side. */
    long acknowledgedNs() {
        return acknowledgedNs;
    }

    /** Starts the record of a packet, and returns its number. */
    long begin(long nowNs) {
        if (next - unresolved == MAX_CAPACITY) {
            resolve(false);
        } else if (next - unresolved == capacity) {
            // With the records in both halves, each is where the larger ring looks for it.
            records = Arrays.copyOf(records, 2 * records.length);
            System.arraycopy(records, 0, records, records.length / 2, records.length / 2);
            firstTimed = Math.max(firstTimed, unresolved);
            capacity *= 2;
        }
        int record = recordOf(next);
        records[record + SENT_NS] = nowNs;
        records[record + BYTES] = 0;
        records[record + SEGMENT_COUNT] = 0;
        records[record + SHAPES] = 0;
        return next++;
    }

    @Override
    public long number() {
        return next - 1;
    }

    @Override
    public int space() {
        return records[recordOf(next - 1) + SEGMENT_COUNT] == SEGMENTS ? 0 : writer.space();
    }

    @Override
    public void add(Outbound stream, long from, long to) {
        int slot = 0;
        while (streams[slot] != stream) {
            slot++;
        }
        int record = recordOf(next - 1);
        int segment = (int) records[record + SEGMENT_COUNT]++;
        records[record + SHAPES] |= ((long) slot << LENGTH_BITS | (to - from)) << (segment * Short.SIZE);
        records[record + STARTS + segment] = from;
        writer.add(stream, from, (int) (to - from));
    }

    void onSent(int bytes) {
        records[recordOf(next - 1) + BYTES] = bytes;
    }

    /** The channel did not take the packet. Its number stays used, as it was a nonce. */
    void onNotSent() {
        tell(next - 1, false);
        records[recordOf(next - 1) + SEGMENT_COUNT] = 0;
    }

    /** This side's clock skipped, so the packets in flight give no valid round trip. */
    void onClockSkipped() {
        firstTimed = next;
    }

    /** Takes an acknowledgement, and returns the round trip that it shows, or -1. */
    long onAcknowledgement(AcknowledgementDecoder in, long nowNs) {
        long newest = ShortForm.widen16(in.newest(), next - 1);
        MalformedException.require(newest < next, "an acknowledgement of a packet that was never sent");
        long roundTripNs = -1;
        if (newest >= Math.max(firstTimed, next - capacity) && in.delay() < ReceivedPackets.NO_DELAY) {
            roundTripNs = Math.max(
                    0, nowNs - records[recordOf(newest) + SENT_NS] - in.delay() * ReceivedPackets.DELAY_UNIT_NS);
        }
        if (newest < unresolved) {
            return roundTripNs;
        }
        acknowledgedNs = nowNs;
        if (roundTripNs >= 0) {
            path.onRoundTrip(roundTripNs, nowNs);
        }
        long bits = in.received();
        while (unresolved <= newest) {
            long age = newest - unresolved;
            boolean covered = age < Integer.SIZE;
            boolean arrived = covered && (bits >>> age & 1) != 0;
            int bytes = (int) records[recordOf(unresolved) + BYTES];
            if (covered && bytes > 0) {
                path.onOutcome(!arrived);
                pacer.onOutcome(bytes, !arrived);
            }
            resolve(arrived);
        }
        pacer.adjust(path, nowNs);
        return roundTripNs;
    }

    /** Takes overdue packets for lost, and returns when the next one will be overdue. A late answer still counts. */
    long expire(long nowNs) {
        long holdNs = PathEstimate.isClean(path.loss()) ? Link.ACK_DELAY_NS : Link.WAIT_NS;
        long timeoutNs = path.timeoutNs() + holdNs + HOLD_MARGIN_NS;
        for (; unexpired < next; unexpired++) {
            int record = recordOf(unexpired);
            long overdueNs = records[record + SENT_NS] + timeoutNs;
            if (records[record + SEGMENT_COUNT] > 0 && nowNs < overdueNs) {
                return overdueNs;
            }
            tell(unexpired, false);
        }
        return Long.MAX_VALUE;
    }

    private void resolve(boolean arrived) {
        if (arrived || unresolved >= unexpired) {
            tell(unresolved, arrived);
        }
        if (!arrived) {
            signalFrames.onLost(unresolved);
        }
        unresolved++;
        unexpired = Math.max(unexpired, unresolved);
    }

    private void tell(long number, boolean arrived) {
        int record = recordOf(number);
        for (int segment = 0; segment < records[record + SEGMENT_COUNT]; segment++) {
            int shape = (char) (records[record + SHAPES] >>> (segment * Short.SIZE));
            int slot = shape >>> LENGTH_BITS;
            long from = records[record + STARTS + segment];
            long to = from + (shape & ((1 << LENGTH_BITS) - 1));
            Outbound stream = number >= firstPackets[slot] ? streams[slot] : null;
            if (stream != null && arrived) {
                stream.onAcknowledged(from, to);
            } else if (stream != null) {
                stream.onLost(number, from, to);
            }
        }
    }

    private int recordOf(long number) {
        return ((int) number & (capacity - 1)) * RECORD_LONGS;
    }
}
