package dev.tactus.rig;

import dev.tactus.internal.address.SocketPair;
import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.gate.AeronFrameWriter;
import dev.tactus.internal.gate.StreamLayout;
import dev.tactus.internal.platform.Lane;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import io.aeron.protocol.NakFlyweight;
import io.aeron.protocol.SetupFlyweight;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.BitUtil;
import org.agrona.concurrent.UnsafeBuffer;

/** Two bare sockets that write frames of the test's choosing to its own loopback server. */
public final class RawFrameClient implements AutoCloseable {
    public static final int STREAM = StreamLayout.id(Lane.MAIN);

    public final AeronFrameWriter writer = new AeronFrameWriter();

    private final InetSocketAddress first;
    private final InetSocketAddress second;
    private final SocketPair sockets;

    public RawFrameClient(int serverPort) throws IOException {
        first = new InetSocketAddress(InetAddress.getLoopbackAddress(), serverPort);
        second = new InetSocketAddress(InetAddress.getLoopbackAddress(), serverPort + 1);
        sockets = SocketPair.dial(first);
    }

    public static byte[] bytes(ByteBuffer frame) {
        byte[] bytes = new byte[frame.remaining()];
        frame.duplicate().get(bytes);
        return bytes;
    }

    public static byte[] data(int sessionId, int termId, int termOffset, int payloadBytes) {
        byte[] bytes = new byte[BitUtil.align(DataHeaderFlyweight.HEADER_LENGTH + payloadBytes, 32)];
        Arrays.fill(bytes, DataHeaderFlyweight.HEADER_LENGTH, bytes.length, (byte) 'x');
        new DataHeaderFlyweight(new UnsafeBuffer(bytes))
                .sessionId(sessionId)
                .streamId(STREAM)
                .termId(termId)
                .termOffset(termOffset)
                .headerType(HeaderFlyweight.HDR_TYPE_DATA)
                .flags(DataHeaderFlyweight.BEGIN_AND_END_FLAGS)
                .frameLength(DataHeaderFlyweight.HEADER_LENGTH + payloadBytes);
        return bytes;
    }

    public static byte[] nak(int sessionId, int termId) {
        byte[] bytes = new byte[NakFlyweight.HEADER_LENGTH];
        new NakFlyweight(new UnsafeBuffer(bytes))
                .sessionId(sessionId)
                .streamId(STREAM)
                .termId(termId)
                .length(StreamLayout.MTU)
                .headerType(HeaderFlyweight.HDR_TYPE_NAK)
                .frameLength(bytes.length);
        return bytes;
    }

    public static byte[] withTermLength(ByteBuffer setup, int termBytes) {
        byte[] bytes = bytes(setup);
        new SetupFlyweight(new UnsafeBuffer(bytes)).termLength(termBytes);
        return bytes;
    }

    public void toFirst(byte[] frame) {
        SocketPair.send(sockets.control(), ByteBuffer.wrap(frame), first);
    }

    public void toSecond(byte[] frame) {
        SocketPair.send(sockets.data(), ByteBuffer.wrap(frame), second);
    }

    /** What has come from either port since the last call. */
    public List<UnsafeBuffer> replies() {
        List<UnsafeBuffer> replies = new ArrayList<>();
        ByteBuffer buffer = ByteBuffer.allocate(2048);
        for (DatagramChannel socket : List.of(sockets.control(), sockets.data())) {
            try {
                while (socket.receive(buffer.clear()) != null) {
                    replies.add(new UnsafeBuffer(bytes(buffer.flip())));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return replies;
    }

    public int askForCookie(int sessionId) {
        toFirst(bytes(writer.upSetup(sessionId, STREAM, 0, 0)));
        return AeronFrameParser.cookie(await(HeaderFlyweight.HDR_TYPE_RSP_SETUP));
    }

    public int askForFirstTerm(int cookie) {
        toSecond(bytes(writer.setupRequest(cookie, STREAM)));
        return AeronFrameParser.termId(await(HeaderFlyweight.HDR_TYPE_SETUP));
    }

    /** Offers a stream whose first term is 0. */
    public void offer(int sessionId, int cookie) {
        toFirst(bytes(writer.upSetup(sessionId, STREAM, 0, cookie)));
    }

    public void confirm(int cookie, int firstTerm) {
        toSecond(bytes(
                writer.status(cookie, STREAM, firstTerm, StreamLayout.window(StreamLayout.downTermBytes(Lane.MAIN)))));
    }

    public UnsafeBuffer await(int type) {
        List<UnsafeBuffer> found = new ArrayList<>();
        Await.until("a frame of type " + type + " arrives", () -> {
            replies().stream()
                    .filter(reply -> new HeaderFlyweight(reply).headerType() == type)
                    .forEach(found::add);
            return !found.isEmpty();
        });
        return found.get(0);
    }

    @Override
    public void close() {
        sockets.close();
    }
}
