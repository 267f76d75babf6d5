package dev.tactus.internal.link;

import dev.tactus.internal.wire.MalformedException;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * Writes and reads a link's signal frames. They get the space that the streams leave in a packet, and are never
 * repeated.
 */
public interface SignalFrames {
    /** For a link that has no signals. */
    SignalFrames NONE = new SignalFrames() {
        @Override
        public long dueNs(boolean congested, long nowNs) {
            return Long.MAX_VALUE;
        }

        @Override
        public int write(MutableDirectBuffer packet, int offset, int limit, long number, long nowNs) {
            return offset;
        }

        @Override
        public void onLost(long number) {}

        @Override
        public int read(DirectBuffer packet, int offset, long number) {
            throw new MalformedException("an unknown frame");
        }
    };

    /**
     * When there is something to write.
     *
     * @param congested whether the link has more urgent things to carry than it can
     */
    long dueNs(boolean congested, long nowNs);

    /** Adds what is due to the packet with this number, up to a limit, and returns the offset after it. */
    int write(MutableDirectBuffer packet, int offset, int limit, long number, long nowNs);

    /** The peer has not acknowledged a packet, and never will. */
    void onLost(long number);

    /** Reads a frame of the packet with this number, which may have been overtaken, and returns the offset after it. */
    int read(DirectBuffer packet, int offset, long number);
}
