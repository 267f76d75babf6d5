package dev.tactus.internal.gate;

import dev.tactus.internal.platform.Lane;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import io.aeron.protocol.RttMeasurementFlyweight;
import io.aeron.protocol.SetupFlyweight;
import io.aeron.protocol.StatusMessageFlyweight;
import java.nio.ByteBuffer;
import org.agrona.BufferUtil;
import org.agrona.concurrent.UnsafeBuffer;

/** Writes every Aeron frame that carries no message. Each call overwrites the last frame. */
public final class AeronFrameWriter {
    /** No frame has a field beyond this, so the rest of the buffer stays zero. */
    private static final int FIELD_BYTES = 64;

    private final ByteBuffer bytes = BufferUtil.allocateDirectAligned(StreamLayout.MAX_DATAGRAM_BYTES, FIELD_BYTES);
    private final UnsafeBuffer buffer = new UnsafeBuffer(bytes);
    private final HeaderFlyweight header = new HeaderFlyweight(buffer);
    private final SetupFlyweight setup = new SetupFlyweight(buffer);
    private final StatusMessageFlyweight status = new StatusMessageFlyweight(buffer);
    private final DataHeaderFlyweight data = new DataHeaderFlyweight(buffer);
    private final RttMeasurementFlyweight roundTrip = new RttMeasurementFlyweight(buffer);

    /** The last frame written. */
    public UnsafeBuffer buffer() {
        return buffer;
    }

    /** A {@link AeronFrameType#SETUP} with a cookie or 0. Zeros pad it to the largest datagram if asked. */
    public ByteBuffer setup(SocketRole from, int sessionId, Lane lane, int cookie, boolean isPadded) {
        begin(HeaderFlyweight.HDR_TYPE_SETUP, SetupFlyweight.HEADER_LENGTH, AeronFrameParser.setupFlags(from));
        setup.sessionId(sessionId)
                .streamId(StreamLayout.id(lane))
                .initialTermId(StreamLayout.FIRST_TERM_ID)
                .activeTermId(StreamLayout.FIRST_TERM_ID)
                .termLength(StreamLayout.TERM_BYTES)
                .mtuLength(StreamLayout.MTU)
                .ttl(cookie);
        return isPadded ? padded() : bytes;
    }

    /** The last frame, with zeros up to the largest datagram. */
    public ByteBuffer padded() {
        return bytes.limit(StreamLayout.MAX_DATAGRAM_BYTES);
    }

    /**
     * A frame of an open channel. The tag takes the 8 bytes that Aeron leaves to the application, or its receiver id.
     *
     * @param number the challenge of a {@code CHALLENGE} or an {@code ECHO}, and otherwise the position
     */
    public ByteBuffer tagged(AeronFrameType type, SocketRole from, int sessionId, Lane lane, long number, long tag) {
        int streamId = StreamLayout.id(lane);
        int termId = StreamLayout.termId(number);
        int termOffset = StreamLayout.termOffset(number);
        switch (type) {
            case STATUS -> {
                begin(HeaderFlyweight.HDR_TYPE_SM, StatusMessageFlyweight.HEADER_LENGTH, 0);
                status.sessionId(sessionId).streamId(streamId).receiverId(tag);
                status.consumptionTermId(termId).consumptionTermOffset(termOffset);
                status.receiverWindowLength(from.windowBytes());
            }
            case HEARTBEAT, END -> {
                begin(
                        HeaderFlyweight.HDR_TYPE_DATA,
                        DataHeaderFlyweight.HEADER_LENGTH,
                        type == AeronFrameType.END
                                ? DataHeaderFlyweight.BEGIN_END_AND_EOS_FLAGS
                                : DataHeaderFlyweight.BEGIN_AND_END_FLAGS);
                data.sessionId(sessionId).streamId(streamId).termId(termId).termOffset(termOffset);
                data.reservedValue(tag).frameLength(0);
            }
            case CHALLENGE, ECHO -> {
                // In Aeron the flag asks for a reply.
                int flags = type == AeronFrameType.CHALLENGE ? RttMeasurementFlyweight.REPLY_FLAG : 0;
                begin(HeaderFlyweight.HDR_TYPE_RTTM, RttMeasurementFlyweight.HEADER_LENGTH, flags);
                roundTrip
                        .sessionId(sessionId)
                        .streamId(streamId)
                        .echoTimestampNs(number)
                        .receiverId(tag);
            }
            default -> throw new IllegalArgumentException(type + " has no tag");
        }
        return bytes;
    }

    private void begin(int type, int length, int flags) {
        buffer.setMemory(0, FIELD_BYTES, (byte) 0);
        header.version(HeaderFlyweight.CURRENT_VERSION)
                .headerType(type)
                .flags((short) flags)
                .frameLength(length);
        bytes.limit(length).position(0);
    }
}
