package dev.tactus.internal.gate;

import static io.aeron.logbuffer.FrameDescriptor.FRAME_ALIGNMENT;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.tactus.internal.platform.Lane;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import io.aeron.protocol.ResponseSetupFlyweight;
import io.aeron.protocol.SetupFlyweight;
import io.aeron.protocol.StatusMessageFlyweight;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;

/**
 * Checks a datagram against the few Aeron frames that Tactus sends, and reads the fields of one that passed. Every
 * method is a pure function of a datagram that starts at offset 0.
 */
public final class AeronFrameParser {
    private static final int DATA_HEADER = DataHeaderFlyweight.HEADER_LENGTH;
    // Data and setup frames start with term offset, session, stream and term; the others with session and stream.
    private static final int FORWARD_SESSION = DataHeaderFlyweight.SESSION_ID_FIELD_OFFSET;
    private static final int BACKWARD_SESSION = 8;
    private static final int SETUP_ACTIVE_TERM = 24;
    private static final int SETUP_TERM_LENGTH = 28;
    private static final int SETUP_MTU = 32;
    private static final int SETUP_TTL = 36;
    private static final int STATUS_TERM = 16;
    private static final int STATUS_TERM_OFFSET = 20;
    private static final int STATUS_WINDOW = 24;
    private static final int RESPONSE_SESSION = 16;

    private AeronFrameParser() {}

    /**
     * The frame's type, or {@code INVALID} if it is malformed or not for this socket. Reads only {@code length} bytes.
     */
    public static AeronFrameType check(DirectBuffer datagram, int length, SocketRole port) {
        if (length < ResponseSetupFlyweight.HEADER_LENGTH
                || length > StreamLayout.MTU
                || datagram.getByte(HeaderFlyweight.VERSION_FIELD_OFFSET) != HeaderFlyweight.CURRENT_VERSION) {
            return AeronFrameType.INVALID;
        }
        Lane lane = StreamLayout.lane(streamId(datagram));
        if (lane == null || isForward(datagram) != port.takesData()) {
            return AeronFrameType.INVALID;
        }
        int termBytes = port.termBytes(lane);
        return switch (type(datagram)) {
            case HeaderFlyweight.HDR_TYPE_DATA -> data(datagram, length, termBytes);
            case HeaderFlyweight.HDR_TYPE_PAD -> padding(datagram, length, termBytes);
            case HeaderFlyweight.HDR_TYPE_SETUP -> setup(datagram, length, termBytes, port);
            case HeaderFlyweight.HDR_TYPE_SM -> status(datagram, length, termBytes, port);
            case HeaderFlyweight.HDR_TYPE_RSP_SETUP -> cookie(datagram, length, port);
            default -> AeronFrameType.INVALID;
        };
    }

    /** The session id, which with the stream id names one direction of one channel. */
    public static int sessionId(DirectBuffer datagram) {
        return at(datagram, isForward(datagram) ? FORWARD_SESSION : BACKWARD_SESSION);
    }

    /** The stream id. */
    public static int streamId(DirectBuffer datagram) {
        return at(datagram, (isForward(datagram) ? FORWARD_SESSION : BACKWARD_SESSION) + Integer.BYTES);
    }

    /** The term that a frame or a status lies in, or the first term of a {@link AeronFrameType#SETUP}. */
    public static int termId(DirectBuffer datagram) {
        return at(datagram, isForward(datagram) ? DataHeaderFlyweight.TERM_ID_FIELD_OFFSET : STATUS_TERM);
    }

    /** The offset within that term. */
    public static int termOffset(DirectBuffer datagram) {
        return at(datagram, isForward(datagram) ? DataHeaderFlyweight.TERM_OFFSET_FIELD_OFFSET : STATUS_TERM_OFFSET);
    }

    /** The length that the frame states, header included. */
    public static int frameLength(DirectBuffer datagram) {
        return at(datagram, HeaderFlyweight.FRAME_LENGTH_FIELD_OFFSET);
    }

    /** The cookie in a {@link AeronFrameType#COOKIE}, or echoed in a {@link AeronFrameType#SETUP}, whose multicast TTL field holds it. */
    public static int cookie(DirectBuffer datagram) {
        return at(datagram, isForward(datagram) ? SETUP_TTL : RESPONSE_SESSION);
    }

    private static AeronFrameType cookie(DirectBuffer datagram, int length, SocketRole port) {
        boolean valid =
                port == SocketRole.CLIENT_CONTROL && isExactly(datagram, length, ResponseSetupFlyweight.HEADER_LENGTH);
        return valid ? AeronFrameType.COOKIE : AeronFrameType.INVALID;
    }

    private static AeronFrameType data(DirectBuffer datagram, int length, int termBytes) {
        if (length < DATA_HEADER || !fits(termOffset(datagram), length, termBytes)) {
            return AeronFrameType.INVALID;
        }
        int frameLength = frameLength(datagram);
        boolean isBare = frameLength == 0 && length == DATA_HEADER;
        if (flags(datagram) != DataHeaderFlyweight.BEGIN_AND_END_FLAGS) {
            return isBare && flags(datagram) == DataHeaderFlyweight.BEGIN_END_AND_EOS_FLAGS
                    ? AeronFrameType.END
                    : AeronFrameType.INVALID;
        }
        if (isBare) {
            return AeronFrameType.HEARTBEAT;
        }
        boolean fills = frameLength >= DATA_HEADER && BitUtil.align(frameLength, FRAME_ALIGNMENT) == length;
        return fills ? AeronFrameType.DATA : AeronFrameType.INVALID;
    }

    private static AeronFrameType padding(DirectBuffer datagram, int length, int termBytes) {
        int frameLength = frameLength(datagram);
        boolean valid = length == DATA_HEADER
                && frameLength >= DATA_HEADER
                && frameLength < StreamLayout.MTU
                && frameLength % FRAME_ALIGNMENT == 0
                && termOffset(datagram) == termBytes - frameLength;
        return valid ? AeronFrameType.PADDING : AeronFrameType.INVALID;
    }

    private static AeronFrameType setup(DirectBuffer datagram, int length, int termBytes, SocketRole port) {
        boolean valid = isExactly(datagram, length, SetupFlyweight.HEADER_LENGTH)
                && flags(datagram) == (port == SocketRole.SERVER_DATA ? SetupFlyweight.SEND_RESPONSE_SETUP_FLAG : 0)
                && termOffset(datagram) == 0
                && at(datagram, SETUP_ACTIVE_TERM) == termId(datagram)
                && at(datagram, SETUP_TERM_LENGTH) == termBytes
                && at(datagram, SETUP_MTU) == StreamLayout.MTU;
        return valid ? AeronFrameType.SETUP : AeronFrameType.INVALID;
    }

    private static AeronFrameType status(DirectBuffer datagram, int length, int termBytes, SocketRole port) {
        if (!isExactly(datagram, length, StatusMessageFlyweight.HEADER_LENGTH)) {
            return AeronFrameType.INVALID;
        }
        if (flags(datagram) == StatusMessageFlyweight.SEND_SETUP_FLAG && port == SocketRole.SERVER_CONTROL) {
            return AeronFrameType.SETUP_REQUEST;
        }
        boolean valid = flags(datagram) == 0
                && fits(termOffset(datagram), DATA_HEADER, termBytes)
                && at(datagram, STATUS_WINDOW) == StreamLayout.window(termBytes);
        return valid ? AeronFrameType.STATUS : AeronFrameType.INVALID;
    }

    private static boolean fits(int termOffset, int length, int termBytes) {
        return termOffset >= 0 && termOffset % FRAME_ALIGNMENT == 0 && termOffset <= termBytes - length;
    }

    private static boolean isExactly(DirectBuffer datagram, int length, int expected) {
        return length == expected && frameLength(datagram) == expected;
    }

    private static boolean isForward(DirectBuffer datagram) {
        int type = type(datagram);
        return type == HeaderFlyweight.HDR_TYPE_DATA
                || type == HeaderFlyweight.HDR_TYPE_PAD
                || type == HeaderFlyweight.HDR_TYPE_SETUP;
    }

    private static int type(DirectBuffer datagram) {
        return Short.toUnsignedInt(datagram.getShort(HeaderFlyweight.TYPE_FIELD_OFFSET, LITTLE_ENDIAN));
    }

    private static int flags(DirectBuffer datagram) {
        return Byte.toUnsignedInt(datagram.getByte(HeaderFlyweight.FLAGS_FIELD_OFFSET));
    }

    private static int at(DirectBuffer datagram, int offset) {
        return datagram.getInt(offset, LITTLE_ENDIAN);
    }
}
