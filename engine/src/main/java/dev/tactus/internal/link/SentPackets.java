package dev.tactus.internal.link;

import dev.tactus.internal.codec.AcknowledgementDecoder;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.ShortForm;
import org.jspecify.annotations.Nullable;

/** What each packet in flight carried, so that an acknowledgement or a timeout can be passed on to the streams. */
final class SentPackets {
    /** The most segments in one packet. */
    static final int SEGMENTS = 4;

    /** The longest that a peer holds an acknowledgement, with a margin. */
    private static final long HOLD_NS = Link.ACK_DELAY_NS + 10_000_000;

    Rider rider = Rider.NONE;

    private final PathEstimate path;
    private final Pacer pacer;
    private final int capacity;
    private final long[] sentNs;
    private final int[] sizes;
    private final int[] segmentCounts;
    private final @Nullable Outbound[] streams;
    private final long[] starts;
    private final int[] lengths;
    private long next;
    private long unresolved;
    private long unexpired;
    private long firstTimed;
    private long acknowledgedNs;

    SentPackets(int capacity, long first, PathEstimate path, Pacer pacer, long nowNs) {
        this.capacity = capacity;
        this.path = path;
        this.pacer = pacer;
        sentNs = new long[capacity];
        sizes = new int[capacity];
        segmentCounts = new int[capacity];
        streams = new Outbound[capacity * SEGMENTS];
        starts = new long[capacity * SEGMENTS];
        lengths = new int[capacity * SEGMENTS];
        next = first;
        unresolved = first;
        unexpired = first;
        firstTimed = first;
        acknowledgedNs = nowNs;
    }

    /** When the peer last showed that it hears this side. */
    long acknowledgedNs() {
        return acknowledgedNs;
    }

    /** Starts the record of a packet, and returns its number. */
    long begin(long nowNs) {
        if (next - unresolved == capacity) {
            resolve(false);
        }
        int slot = slotOf(next);
        sentNs[slot] = nowNs;
        sizes[slot] = 0;
        segmentCounts[slot] = 0;
        return next++;
    }

    int segmentCount() {
        return segmentCounts[slotOf(next - 1)];
    }

    void addSegment(Outbound stream, long from, int length) {
        int slot = slotOf(next - 1);
        int index = slot * SEGMENTS + segmentCounts[slot]++;
        streams[index] = stream;
        starts[index] = from;
        lengths[index] = length;
    }

    void onSent(int bytes) {
        sizes[slotOf(next - 1)] = bytes;
    }

    /** The channel did not take the packet. Its number stays used, as it was a nonce. */
    void onNotSent() {
        tell(next - 1, false);
        forget(next - 1);
    }

    /** This side's clock skipped, so the packets in flight no longer time the path. */
    void onClockSkipped() {
        firstTimed = next;
    }

    /** Takes an acknowledgement, and returns the round trip that it shows, or -1. */
    long onAcknowledgement(AcknowledgementDecoder in, long nowNs) {
        long newest = ShortForm.widen16(in.newest(), next - 1);
        MalformedException.require(newest < next, "an acknowledgement of a packet that was never sent");
        long roundTripNs = -1;
        if (newest >= Math.max(firstTimed, next - capacity) && in.delay() < ReceivedPackets.NO_DELAY) {
            roundTripNs = Math.max(0, nowNs - sentNs[slotOf(newest)] - in.delay() * ReceivedPackets.DELAY_UNIT_NS);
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
            int bytes = sizes[slotOf(unresolved)];
            if (covered && bytes > 0) {
                path.onFate(!arrived);
                pacer.onFate(bytes, !arrived);
            }
            resolve(arrived);
        }
        pacer.adjust(path, nowNs);
        return roundTripNs;
    }

    /** Takes overdue packets for lost, and returns when the next one will be overdue. A late answer still counts. */
    long expire(long nowNs) {
        long patienceNs = path.patienceNs() + HOLD_NS;
        for (; unexpired < next; unexpired++) {
            int slot = slotOf(unexpired);
            if (segmentCounts[slot] > 0 && nowNs < sentNs[slot] + patienceNs) {
                return sentNs[slot] + patienceNs;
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
            rider.onLost(unresolved);
        }
        forget(unresolved++);
        unexpired = Math.max(unexpired, unresolved);
    }

    private void tell(long number, boolean arrived) {
        int slot = slotOf(number);
        for (int index = slot * SEGMENTS; index < slot * SEGMENTS + segmentCounts[slot]; index++) {
            Outbound stream = streams[index];
            if (stream != null && arrived) {
                stream.onAcknowledged(starts[index], starts[index] + lengths[index]);
            } else if (stream != null) {
                stream.onLost(number, starts[index], starts[index] + lengths[index]);
            }
        }
    }

    /** Also lets go of the streams, one of which may hold a large snapshot. */
    private void forget(long number) {
        int slot = slotOf(number);
        while (segmentCounts[slot] > 0) {
            streams[slot * SEGMENTS + --segmentCounts[slot]] = null;
        }
    }

    private int slotOf(long number) {
        return (int) number & (capacity - 1);
    }
}
