package dev.tactus.internal.stream;

import dev.tactus.internal.wire.ShortForm;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** The receiving end of a stream: puts segments in order, however often and in whatever order they come. */
public final class Inbound {
    private final int id;
    private final RangeSet received;
    private @Nullable StreamBuffer buffer;

    /** Goes on from the buffer's end. */
    public Inbound(int id, StreamBuffer buffer) {
        this.id = id;
        this.buffer = buffer;
        this.received = new RangeSet(gapsFor(buffer));
        received.add(-1, buffer.end());
    }

    /** How many gaps either end keeps track of: more for a larger stream, which has more packets in flight. */
    static int gapsFor(StreamBuffer buffer) {
        return Math.max(32, Math.min(2048, buffer.capacity() / 4096));
    }

    /** The id that this stream's segments carry. */
    public int id() {
        return id;
    }

    /** Lets go of the buffer. Later segments are acknowledged and dropped. */
    public void discard() {
        buffer = null;
    }

    /** Takes a segment, or returns false if there is no space for it, so that it must be sent again. */
    public boolean onSegment(long shortPosition, DirectBuffer bytes) {
        StreamBuffer target = buffer;
        if (target == null) {
            return true;
        }
        long end = received.firstEnd();
        long from = ShortForm.widen32(shortPosition, end);
        long to = from + bytes.capacity();
        if (to <= end || to == from) {
            return true;
        }
        long fresh = Math.max(from, end);
        if (to > target.start() + target.capacity() || !received.add(fresh, to)) {
            return false;
        }
        target.write(fresh, bytes, (int) (fresh - from), (int) (to - fresh));
        target.publish(received.firstEnd());
        return true;
    }
}
