package dev.tactus.internal.link;

import dev.tactus.internal.codec.AcknowledgementEncoder;
import dev.tactus.internal.stream.Inbound;
import dev.tactus.internal.wire.ShortForm;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which packets have arrived, to reject duplicates and to acknowledge, and hands their segments to the
 * streams.
 */
final class ReceivedPackets {
    static final long DELAY_UNIT_NS = 4_000;

    /** Sent in place of an acknowledgement delay that is too long for its field. */
    static final int NO_DELAY = 0xFFFE;

    private final @Nullable Inbound[] streams = new Inbound[StreamSlot.COUNT];
    private final long first;
    private Runnable onControl = () -> {};
    private long newest;
    private long newestAtNs;
    private long seen;
    private long stored;
    private double loss;

    ReceivedPackets(long first) {
        this.first = first;
        this.newest = first - 1;
    }

    void receive(StreamSlot slot, Inbound stream) {
        streams[slot.ordinal()] = stream;
    }

    void onControl(Runnable action) {
        onControl = action;
    }

    /** Returns whether a segment was kept. One of a stream that has not been announced yet is not, and so comes again. */
    boolean store(int id, long position, DirectBuffer bytes) {
        for (Inbound stream : streams) {
            if (stream != null && stream.id() == id) {
                boolean kept = stream.onSegment(position, bytes);
                if (id == ControlStream.STREAM) {
                    onControl.run();
                }
                return kept;
            }
        }
        return false;
    }

    long widen(int shortNumber) {
        return ShortForm.widen16(shortNumber, newest);
    }

    /** Whether a packet has come before, or is too old to tell: 64 or more behind the newest. */
    boolean isReplay(long number) {
        long age = newest - number;
        return number < first || age >= Long.SIZE || (age >= 0 && (seen >>> age & 1) != 0);
    }

    boolean isNewest(long number) {
        return number == newest;
    }

    /** Notes an authentic packet. */
    void onSeen(long number, long nowNs) {
        long gain = number - newest;
        if (gain > 0) {
            seen = gain < Long.SIZE ? seen << gain : 0;
            stored = gain < Long.SIZE ? stored << gain : 0;
            newest = number;
            newestAtNs = nowNs;
            for (long missed = Math.min(gain - 1, Long.SIZE); missed > 0; missed--) {
                loss += (1 - loss) * PathEstimate.LOSS_WEIGHT;
            }
            loss -= loss * PathEstimate.LOSS_WEIGHT;
        }
        seen |= 1L << (newest - number);
    }

    /** Notes that all of a packet's segments were kept. Only such a packet is acknowledged. */
    void onStored(long number) {
        stored |= 1L << (newest - number);
    }

    double loss() {
        return loss;
    }

    void write(AcknowledgementEncoder out, long nowNs) {
        out.newest((int) newest & 0xFFFF).received(stored & 0xFFFF_FFFFL).delay((int)
                Math.min(NO_DELAY, (nowNs - newestAtNs) / DELAY_UNIT_NS));
    }
}
