package dev.tactus.internal.gate;

import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import io.aeron.protocol.ResponseSetupFlyweight;
import io.aeron.protocol.SetupFlyweight;
import io.aeron.protocol.StatusMessageFlyweight;
import java.nio.ByteBuffer;
import org.agrona.BufferUtil;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Writes the Aeron frames that the transport sends itself, where the driver would keep state or wait for a timer. Each
 * call overwrites the last frame.
 */
public final class AeronFrameWriter {
    private static final int BYTES = 64;

    private final ByteBuffer bytes = BufferUtil.allocateDirectAligned(BYTES, BYTES);
    private final UnsafeBuffer buffer = new UnsafeBuffer(bytes);
    private final HeaderFlyweight header = new HeaderFlyweight(buffer);
    private final SetupFlyweight setup = new SetupFlyweight(buffer);
    private final ResponseSetupFlyweight cookie = new ResponseSetupFlyweight(buffer);
    private final StatusMessageFlyweight status = new StatusMessageFlyweight(buffer);
    private final DataHeaderFlyweight data = new DataHeaderFlyweight(buffer);

    /** The last frame written. */
    public UnsafeBuffer buffer() {
        return buffer;
    }

    /** A client's {@link AeronFrameType#SETUP}, with the server's cookie or 0. */
    public ByteBuffer upSetup(int sessionId, int streamId, int termId, int echoedCookie) {
        ByteBuffer frame = downSetup(sessionId, streamId, termId, StreamLayout.UP_TERM_BYTES);
        setup.ttl(echoedCookie).flags(SetupFlyweight.SEND_RESPONSE_SETUP_FLAG);
        return frame;
    }

    /** The server's {@link AeronFrameType#SETUP}. */
    public ByteBuffer downSetup(int sessionId, int streamId, int termId, int termBytes) {
        begin(HeaderFlyweight.HDR_TYPE_SETUP, SetupFlyweight.HEADER_LENGTH, (short) 0);
        setup.sessionId(sessionId)
                .streamId(streamId)
                .initialTermId(termId)
                .activeTermId(termId)
                .termLength(termBytes)
                .mtuLength(StreamLayout.MTU);
        return bytes;
    }

    /** A {@link AeronFrameType#COOKIE}. */
    public ByteBuffer cookie(int sessionId, int streamId, int value) {
        begin(HeaderFlyweight.HDR_TYPE_RSP_SETUP, ResponseSetupFlyweight.HEADER_LENGTH, (short) 0);
        cookie.sessionId(sessionId).streamId(streamId).responseSessionId(value);
        return bytes;
    }

    /** A {@link AeronFrameType#SETUP_REQUEST}. */
    public ByteBuffer setupRequest(int sessionId, int streamId) {
        begin(
                HeaderFlyweight.HDR_TYPE_SM,
                StatusMessageFlyweight.HEADER_LENGTH,
                StatusMessageFlyweight.SEND_SETUP_FLAG);
        status.sessionId(sessionId).streamId(streamId);
        return bytes;
    }

    /** A {@link AeronFrameType#STATUS} for the start of a term. */
    public ByteBuffer status(int sessionId, int streamId, int termId, int window) {
        begin(HeaderFlyweight.HDR_TYPE_SM, StatusMessageFlyweight.HEADER_LENGTH, (short) 0);
        status.sessionId(sessionId).streamId(streamId).consumptionTermId(termId).receiverWindowLength(window);
        return bytes;
    }

    /** A {@link AeronFrameType#HEARTBEAT} or a {@link AeronFrameType#END}, as the flags say. */
    public ByteBuffer heartbeat(int sessionId, int streamId, int termId, int termOffset, short flags) {
        begin(HeaderFlyweight.HDR_TYPE_DATA, DataHeaderFlyweight.HEADER_LENGTH, flags);
        data.sessionId(sessionId)
                .streamId(streamId)
                .termId(termId)
                .termOffset(termOffset)
                .frameLength(0);
        return bytes;
    }

    private void begin(int type, int length, short flags) {
        buffer.setMemory(0, BYTES, (byte) 0);
        header.version(HeaderFlyweight.CURRENT_VERSION)
                .headerType(type)
                .flags(flags)
                .frameLength(length);
        bytes.limit(length).position(0);
    }
}
