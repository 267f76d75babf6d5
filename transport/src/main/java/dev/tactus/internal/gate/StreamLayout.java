package dev.tactus.internal.gate;

import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.wire.Protocol;
import io.aeron.logbuffer.FrameDescriptor;
import io.aeron.protocol.DataHeaderFlyweight;
import org.agrona.BitUtil;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The ids and sizes of the Aeron streams. They are fixed, so a peer cannot make this end allocate a larger log.
 *
 * <p>A server answers a setup of any other version with its own version, and the client closes with {@code
 * WRONG_PROTOCOL}. So every version must keep the 40-byte setup with its flags, the main stream id and the form of the
 * first term id.
 */
public final class StreamLayout {
    /** Where a channel's datagram starts in its frame: at the header's reserved value, which the payload follows. */
    public static final int MESSAGE_OFFSET = DataHeaderFlyweight.RESERVED_VALUE_OFFSET;

    /** The largest UDP payload. */
    public static final int MAX_DATAGRAM_BYTES = MESSAGE_OFFSET + Channel.MAX_BYTES;

    /** The MTU that Aeron is given and a setup frame states. A server of protocol 1 answers no other. */
    public static final int MTU = 1184;

    /**
     * Where every stream starts: the letters TC, and the protocol's version in the low 16 bits. Every later version
     * keeps this form in its setup frames, so the first datagram names the version.
     */
    public static final int FIRST_TERM_ID = 0x5443_0000 | Protocol.VERSION;

    /** The term length of every stream: the least that Aeron allows, since no frame stays in a log. */
    public static final int TERM_BYTES = 64 * 1024;

    private static final int MAIN_ID = 0x5441_4301;
    private static final int BULK_ID = 0x5441_4302;

    private StreamLayout() {}

    /** A buffer to copy a relayed frame into. A view of the frame would not do: Aeron reads on to its aligned end. */
    public static UnsafeBuffer newFrameBuffer() {
        return new UnsafeBuffer(new byte[MTU]);
    }

    /** The stream id of a lane, in both directions. */
    public static int id(Lane lane) {
        return lane == Lane.MAIN ? MAIN_ID : BULK_ID;
    }

    /** The lane with this stream id, if any. */
    public static @Nullable Lane lane(int streamId) {
        if (streamId == MAIN_ID) {
            return Lane.MAIN;
        }
        return streamId == BULK_ID ? Lane.BULK : null;
    }

    /** The bytes from the start of a stream to this place in it. */
    public static long position(int termId, int termOffset) {
        int terms = termId - FIRST_TERM_ID;
        return (long) terms * TERM_BYTES + termOffset;
    }

    /** The id of the term that holds a position. */
    public static int termId(long position) {
        return FIRST_TERM_ID + (int) (position / TERM_BYTES);
    }

    /** Where a position lies in its term. */
    public static int termOffset(long position) {
        return (int) position & (TERM_BYTES - 1);
    }

    /** How far a frame of this length advances its stream. The padding that aligns it is not sent. */
    public static int streamBytes(int frameLength) {
        return BitUtil.align(frameLength, FrameDescriptor.FRAME_ALIGNMENT);
    }

    static boolean namesVersion(int firstTermId) {
        return firstTermId >>> Short.SIZE == FIRST_TERM_ID >>> Short.SIZE;
    }

    static int version(int firstTermId) {
        return firstTermId & 0xFFFF;
    }
}
