package dev.tactus.internal.gate;

import dev.tactus.internal.platform.ClientPath;
import io.aeron.logbuffer.FrameDescriptor;

/** The kinds of Aeron frame that the transport tells apart. */
public enum AeronFrameType {
    /** Anything else, to be counted and dropped. */
    INVALID(0),
    /** One whole message. */
    DATA(0),
    /** Offers a stream. The server's has a cookie, and the client's echoes it. */
    SETUP(0),
    /** The first frame of a peer with another version of the protocol. */
    OTHER_VERSION(0),
    /** The sender's position, without a message. */
    HEARTBEAT(1),
    /** The sender has closed. */
    END(2),
    /** The receiver's position. */
    STATUS(3),
    /** A number that the server sends to a client's new address, in a round-trip measurement. */
    CHALLENGE(4),
    /** The client's reply to that. */
    ECHO(5);

    private final long code;

    AeronFrameType(long code) {
        this.code = code;
    }

    /** The value that the tag of such a frame covers: the kind of frame, and its challenge or its position. */
    public long taggedValue(long number) {
        long value = this == CHALLENGE || this == ECHO ? number : number / FrameDescriptor.FRAME_ALIGNMENT;
        return code << ClientPath.CHALLENGE_BITS | (value & ((1L << ClientPath.CHALLENGE_BITS) - 1));
    }
}
