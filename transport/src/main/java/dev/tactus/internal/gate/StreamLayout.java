package dev.tactus.internal.gate;

import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.wire.Protocol;
import io.aeron.protocol.DataHeaderFlyweight;
import org.jspecify.annotations.Nullable;

/** The ids and sizes of the Aeron streams. They are fixed, so a peer cannot make this end allocate a larger log. */
public final class StreamLayout {
    /** The largest UDP payload. */
    public static final int MAX_DATAGRAM_BYTES = DataHeaderFlyweight.HEADER_LENGTH + Channel.MAX_BYTES;

    /** The MTU that Aeron is given and a setup frame states. A server of protocol 1 answers no other. */
    public static final int MTU = 1184;

    /**
     * Where every stream starts: the letters TC, and the protocol's version in the low 16 bits. Every later version
     * keeps this form in its setup frames, so the first datagram names the version.
     */
    public static final int FIRST_TERM_ID = 0x5443_0000 | Protocol.VERSION;

    /** The term length from client to server, on either lane: the least that Aeron allows. */
    public static final int UP_TERM_BYTES = 64 * 1024;

    private static final int MAIN_ID = 0x5441_4301;
    private static final int BULK_ID = 0x5441_4302;

    private StreamLayout() {}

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

    /** The term length from server to client. */
    public static int downTermBytes(Lane lane) {
        return lane == Lane.MAIN ? 128 * 1024 : 1024 * 1024;
    }

    /** The bytes that may be in flight on a stream. */
    public static int window(int termBytes) {
        return termBytes / 2;
    }

    /** The bytes from the start of a stream to this place in it. */
    public static long position(int termId, int termOffset, int termBytes) {
        int terms = termId - FIRST_TERM_ID;
        return (long) terms * termBytes + termOffset;
    }

    static boolean namesVersion(int firstTermId) {
        return firstTermId >>> Short.SIZE == FIRST_TERM_ID >>> Short.SIZE;
    }

    static int version(int firstTermId) {
        return firstTermId & 0xFFFF;
    }
}
