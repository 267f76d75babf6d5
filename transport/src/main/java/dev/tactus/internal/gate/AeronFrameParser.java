package dev.tactus.internal.gate;

import static io.aeron.logbuffer.FrameDescriptor.FRAME_ALIGNMENT;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.tactus.internal.platform.ClientPath;
import dev.tactus.internal.platform.Lane;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import io.aeron.protocol.ResponseSetupFlyweight;
import io.aeron.protocol.RttMeasurementFlyweight;
import io.aeron.protocol.SetupFlyweight;
import io.aeron.protocol.StatusMessageFlyweight;
import java.util.Objects;
import org.agrona.DirectBuffer;

/**
 * Checks a datagram against the few Aeron frames that Tactus sends, and reads the fields of one that passed. Every
 * method is a pure function of a datagram that starts at offset 0.
 *
 * <p>A datagram passes only if all of this holds. The channel then checks its position and its tag.
 *
 * <ul>
 *   <li>It is a data frame, heartbeat, end of stream, setup, status or round-trip measurement, at the end that expects
 *       it. Padding, NAKs, errors and fragments never pass.
 *   <li>It is one frame that fills the datagram, of 20 to 1,152 bytes. A setup or a round-trip measurement may be
 *       padded to 1,152.
 *   <li>It has a stream id, term length and MTU of the {@link StreamLayout}, and the window of its {@link SocketRole}.
 *   <li>Its position is aligned, and lies inside its term.
 * </ul>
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
    private static final int ROUND_TRIP_ECHO = 16;

    private AeronFrameParser() {}

    /** The frame's type, or {@code INVALID} if it is malformed or not for this end. Reads only {@code length} bytes. */
    public static AeronFrameType check(DirectBuffer datagram, int length, SocketRole at) {
        if (length < ResponseSetupFlyweight.HEADER_LENGTH
                || length > StreamLayout.MAX_DATAGRAM_BYTES
                || datagram.getByte(HeaderFlyweight.VERSION_FIELD_OFFSET) != HeaderFlyweight.CURRENT_VERSION) {
            return AeronFrameType.INVALID;
        }
        if (StreamLayout.lane(streamId(datagram)) == null) {
            return AeronFrameType.INVALID;
        }
        return switch (type(datagram)) {
            case HeaderFlyweight.HDR_TYPE_DATA -> data(datagram, length);
            case HeaderFlyweight.HDR_TYPE_SETUP -> setup(datagram, length, at);
            case HeaderFlyweight.HDR_TYPE_SM -> status(datagram, length, at);
            case HeaderFlyweight.HDR_TYPE_RTTM -> roundTrip(datagram, length, at);
            // A server of protocol 1 answers with a response setup.
            case HeaderFlyweight.HDR_TYPE_RSP_SETUP ->
                onlyIf(
                        at == SocketRole.CLIENT && isExactly(datagram, length, ResponseSetupFlyweight.HEADER_LENGTH),
                        AeronFrameType.OTHER_VERSION);
            default -> AeronFrameType.INVALID;
        };
    }

    /** The session id, which names the channel in both directions. */
    public static int sessionId(DirectBuffer datagram) {
        return at(datagram, isForward(datagram) ? FORWARD_SESSION : BACKWARD_SESSION);
    }

    /** The lane that the stream id names. */
    public static Lane lane(DirectBuffer datagram) {
        return Objects.requireNonNull(StreamLayout.lane(streamId(datagram)));
    }

    /** Where a message, a heartbeat, an end or a status lies in its stream. It can be negative. */
    public static long position(DirectBuffer datagram) {
        return StreamLayout.position(termId(datagram), termOffset(datagram));
    }

    /** The cookie of a {@link AeronFrameType#SETUP}, whose multicast TTL field holds it. */
    public static int cookie(DirectBuffer datagram) {
        return at(datagram, SETUP_TTL);
    }

    /** The version of the protocol that an {@link AeronFrameType#OTHER_VERSION} names. */
    public static int version(DirectBuffer datagram) {
        return isForward(datagram) ? StreamLayout.version(termId(datagram)) : 1;
    }

    /** The number in a {@link AeronFrameType#CHALLENGE} or an {@link AeronFrameType#ECHO}. */
    public static long challenge(DirectBuffer datagram) {
        return datagram.getLong(ROUND_TRIP_ECHO, LITTLE_ENDIAN);
    }

    /** The tag of a frame that has one, which is in its last 8 bytes before any padding. */
    public static long tag(DirectBuffer datagram, int length) {
        return datagram.getLong(Math.min(length, RttMeasurementFlyweight.HEADER_LENGTH) - Long.BYTES, LITTLE_ENDIAN);
    }

    /** Only a client's setup asks for a response, so two servers cannot be made to answer each other. */
    static int setupFlags(SocketRole from) {
        return from == SocketRole.CLIENT ? SetupFlyweight.SEND_RESPONSE_SETUP_FLAG : 0;
    }

    private static AeronFrameType data(DirectBuffer datagram, int length) {
        if (length < DATA_HEADER || !fits(termOffset(datagram), length)) {
            return AeronFrameType.INVALID;
        }
        int frameLength = frameLength(datagram);
        boolean isBare = frameLength == 0 && length == DATA_HEADER;
        if (flags(datagram) != DataHeaderFlyweight.BEGIN_AND_END_FLAGS) {
            return onlyIf(isBare && flags(datagram) == DataHeaderFlyweight.BEGIN_END_AND_EOS_FLAGS, AeronFrameType.END);
        }
        if (isBare) {
            return AeronFrameType.HEARTBEAT;
        }
        return onlyIf(frameLength == length, AeronFrameType.DATA);
    }

    private static AeronFrameType setup(DirectBuffer datagram, int length, SocketRole at) {
        if (!isExactlyOrPadded(datagram, length, SetupFlyweight.HEADER_LENGTH)
                || flags(datagram) != setupFlags(at.peer())) {
            return AeronFrameType.INVALID;
        }
        if (termId(datagram) != StreamLayout.FIRST_TERM_ID) {
            // The other fields are not checked, since another version may have other sizes.
            return onlyIf(StreamLayout.namesVersion(termId(datagram)), AeronFrameType.OTHER_VERSION);
        }
        return onlyIf(
                termOffset(datagram) == 0
                        && at(datagram, SETUP_ACTIVE_TERM) == StreamLayout.FIRST_TERM_ID
                        && at(datagram, SETUP_TERM_LENGTH) == StreamLayout.TERM_BYTES
                        && at(datagram, SETUP_MTU) == StreamLayout.MTU,
                AeronFrameType.SETUP);
    }

    private static AeronFrameType status(DirectBuffer datagram, int length, SocketRole at) {
        return onlyIf(
                isExactly(datagram, length, StatusMessageFlyweight.HEADER_LENGTH)
                        && flags(datagram) == 0
                        && fits(termOffset(datagram), DATA_HEADER)
                        && at(datagram, STATUS_WINDOW) == at.peer().windowBytes(),
                AeronFrameType.STATUS);
    }

    private static AeronFrameType roundTrip(DirectBuffer datagram, int length, SocketRole at) {
        boolean atClient = at == SocketRole.CLIENT;
        return onlyIf(
                isExactlyOrPadded(datagram, length, RttMeasurementFlyweight.HEADER_LENGTH)
                        && flags(datagram) == (atClient ? RttMeasurementFlyweight.REPLY_FLAG : 0)
                        && challenge(datagram) >>> ClientPath.CHALLENGE_BITS == 0,
                atClient ? AeronFrameType.CHALLENGE : AeronFrameType.ECHO);
    }

    private static AeronFrameType onlyIf(boolean isValid, AeronFrameType type) {
        return isValid ? type : AeronFrameType.INVALID;
    }

    private static int frameLength(DirectBuffer datagram) {
        return at(datagram, HeaderFlyweight.FRAME_LENGTH_FIELD_OFFSET);
    }

    private static int streamId(DirectBuffer datagram) {
        return at(datagram, (isForward(datagram) ? FORWARD_SESSION : BACKWARD_SESSION) + Integer.BYTES);
    }

    private static int termId(DirectBuffer datagram) {
        return at(datagram, isForward(datagram) ? DataHeaderFlyweight.TERM_ID_FIELD_OFFSET : STATUS_TERM);
    }

    private static int termOffset(DirectBuffer datagram) {
        return at(datagram, isForward(datagram) ? DataHeaderFlyweight.TERM_OFFSET_FIELD_OFFSET : STATUS_TERM_OFFSET);
    }

    private static boolean fits(int termOffset, int length) {
        return termOffset >= 0 && termOffset % FRAME_ALIGNMENT == 0 && termOffset <= StreamLayout.TERM_BYTES - length;
    }

    private static boolean isExactly(DirectBuffer datagram, int length, int expected) {
        return length == expected && frameLength(datagram) == expected;
    }

    private static boolean isExactlyOrPadded(DirectBuffer datagram, int length, int expected) {
        return (length == expected || length == StreamLayout.MAX_DATAGRAM_BYTES) && frameLength(datagram) == expected;
    }

    private static boolean isForward(DirectBuffer datagram) {
        int type = type(datagram);
        return type == HeaderFlyweight.HDR_TYPE_DATA || type == HeaderFlyweight.HDR_TYPE_SETUP;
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
