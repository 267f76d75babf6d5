package dev.tactus.rig;

import dev.tactus.internal.address.UdpSockets;
import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.gate.AeronFrameWriter;
import dev.tactus.internal.gate.SocketRole;
import dev.tactus.internal.gate.StreamLayout;
import dev.tactus.internal.platform.Lane;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import io.aeron.protocol.NakFlyweight;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** A bare socket that writes frames of the test's choosing to its own loopback server. */
public final class RawFrameClient implements AutoCloseable {
    public static final int STREAM = StreamLayout.id(Lane.MAIN);

    public final AeronFrameWriter writer = new AeronFrameWriter();

    private final InetSocketAddress server;
    private final DatagramChannel socket = UdpSockets.listen("127.0.0.1", 0);

    public RawFrameClient(int serverPort) {
        server = new InetSocketAddress(InetAddress.getLoopbackAddress(), serverPort);
    }

    public static byte[] bytes(ByteBuffer frame) {
        byte[] bytes = new byte[frame.remaining()];
        frame.duplicate().get(bytes);
        return bytes;
    }

    public static byte[] data(int sessionId, int term, int termOffset, int payloadBytes) {
        byte[] bytes = new byte[DataHeaderFlyweight.HEADER_LENGTH + payloadBytes];
        Arrays.fill(bytes, DataHeaderFlyweight.HEADER_LENGTH, bytes.length, (byte) 'x');
        new DataHeaderFlyweight(new UnsafeBuffer(bytes))
                .sessionId(sessionId)
                .streamId(STREAM)
                .termId(StreamLayout.FIRST_TERM_ID + term)
                .termOffset(termOffset)
                .headerType(HeaderFlyweight.HDR_TYPE_DATA)
                .flags(DataHeaderFlyweight.BEGIN_AND_END_FLAGS)
                .frameLength(DataHeaderFlyweight.HEADER_LENGTH + payloadBytes);
        return bytes;
    }

    public static byte[] nak(int sessionId) {
        byte[] bytes = new byte[NakFlyweight.HEADER_LENGTH];
        new NakFlyweight(new UnsafeBuffer(bytes))
                .sessionId(sessionId)
                .streamId(STREAM)
                .termId(StreamLayout.FIRST_TERM_ID)
                .length(StreamLayout.MTU)
                .headerType(HeaderFlyweight.HDR_TYPE_NAK)
                .frameLength(bytes.length);
        return bytes;
    }

    /** A copy of a frame, with one 32-bit field changed. */
    public static byte[] with(byte[] frame, int offset, int value) {
        byte[] bytes = frame.clone();
        new UnsafeBuffer(bytes).putInt(offset, value, ByteOrder.LITTLE_ENDIAN);
        return bytes;
    }

    public byte[] setup(int sessionId, int cookie, boolean isPadded) {
        return bytes(writer.setup(SocketRole.CLIENT, sessionId, Lane.MAIN, cookie, isPadded));
    }

    /** A client's frame with the tag that a {@link TextChannel} expects. */
    public byte[] tagged(AeronFrameType type, int sessionId, long number) {
        long tag = TextChannel.KEY.ownTag(type.taggedValue(number));
        return bytes(writer.tagged(type, SocketRole.CLIENT, sessionId, Lane.MAIN, number, tag));
    }

    public void send(byte[] frame) {
        UdpSockets.send(socket, ByteBuffer.wrap(frame), server);
    }

    /** What has come since the last call. */
    public List<UnsafeBuffer> replies() {
        List<UnsafeBuffer> replies = new ArrayList<>();
        for (UnsafeBuffer reply = next(); reply != null; reply = next()) {
            replies.add(reply);
        }
        return replies;
    }

    public int askForCookie(int sessionId) {
        send(setup(sessionId, 0, false));
        return AeronFrameParser.cookie(await(AeronFrameType.SETUP));
    }

    /** Opens a channel. */
    public void open(int sessionId) {
        send(setup(sessionId, askForCookie(sessionId), false));
        await(AeronFrameType.STATUS);
    }

    /** The next frame of this type. Those before it are discarded. */
    public UnsafeBuffer await(AeronFrameType type) {
        List<UnsafeBuffer> found = new ArrayList<>();
        Await.until("a " + type + " arrives", () -> {
            UnsafeBuffer reply = next();
            return reply != null
                    && AeronFrameParser.check(reply, reply.capacity(), SocketRole.CLIENT) == type
                    && found.add(reply);
        });
        return found.get(0);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private @Nullable UnsafeBuffer next() {
        ByteBuffer buffer = ByteBuffer.allocate(2048);
        try {
            return socket.receive(buffer) == null ? null : new UnsafeBuffer(bytes(buffer.flip()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
