package dev.tactus.internal.link;

import dev.tactus.internal.wire.MalformedException;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * A link's clock and progress frames. They are outside any stream: only the newest counts, and a lost one is not sent
 * again.
 */
public interface Sideband {
    /** For a link that carries only streams. */
    Sideband NONE = new Sideband() {
        @Override
        public int write(MutableDirectBuffer packet, int offset, long nowNs) {
            return offset;
        }

        @Override
        public int read(DirectBuffer packet, int offset, long roundTripNs, long nowNs) {
            throw new MalformedException("an unknown frame");
        }
    };

    /** May add up to 64 bytes of frames to a packet, and returns the offset after them. */
    int write(MutableDirectBuffer packet, int offset, long nowNs);

    /**
     * Reads a frame that is not a segment, and returns the offset after it. Frames of overtaken packets are read too.
     *
     * @param roundTripNs the round trip that this packet completed, without the time that the peer held it, or -1
     */
    int read(DirectBuffer packet, int offset, long roundTripNs, long nowNs);
}
