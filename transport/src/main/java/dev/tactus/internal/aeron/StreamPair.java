package dev.tactus.internal.aeron;

import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.gate.AeronFrameWriter;
import dev.tactus.internal.gate.SocketRole;
import dev.tactus.internal.gate.StreamLayout;
import dev.tactus.internal.platform.Lane;
import io.aeron.ExclusivePublication;
import io.aeron.Image;
import io.aeron.Subscription;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

/**
 * The two Aeron streams at one end of a channel. They know no socket and no address, so the channel can move.
 *
 * <p>The streams are {@code reliable=false}. Their two logs take 392 KiB. A message's first 8 bytes travel as the
 * reserved value of Aeron's header, and the padding that aligns a frame in its log is not sent, so Aeron adds 24 bytes
 * to a message.
 */
public record StreamPair(InboundImage inbound, OutboundPublication outbound) {
    /** Stands wherever Aeron wants the peer's address. Nothing is sent there. */
    static final InetSocketAddress NO_ADDRESS = new InetSocketAddress(InetAddress.getLoopbackAddress(), 9);

    // Local port 0 makes the driver create an endpoint for each stream, so session ids cannot clash in it.
    private static final String INBOUND_URI = "aeron:udp?endpoint=0.0.0.0:0|reliable=false|nak-delay=0|rejoin=false";
    private static final String OUTBOUND_URI = "aeron:udp?endpoint=127.0.0.1:9|control=0.0.0.0:0|term-offset=0"
            + "|init-term-id=" + StreamLayout.FIRST_TERM_ID + "|term-id=" + StreamLayout.FIRST_TERM_ID
            + "|term-length=" + StreamLayout.TERM_BYTES;

    /** Takes what the streams send to the peer. */
    public interface Output {
        /** Sends a frame, and returns whether the system took it. */
        boolean transmit(ByteBuffer frame);

        /** Sends a status or a heartbeat. */
        void sendTagged(AeronFrameType type, long position);
    }

    /** Maps the logs of both streams, and sends nothing. All their sizes are fixed, so it needs no frame of the peer. */
    public static StreamPair open(EmbeddedDriver driver, SocketRole role, int sessionId, Lane lane, Output output) {
        driver.requireSpace();
        AeronFrameWriter writer = driver.writer();
        Subscription subscription = driver.subscribe(INBOUND_URI, StreamLayout.id(lane));
        try {
            ReceiveEndpoint endpoint = driver.newestReceiveEndpoint();
            Image image = EmbeddedDriver.uninterrupted(() -> {
                writer.setup(role.peer(), sessionId, lane, 0, false);
                endpoint.feedSetup(writer.buffer());
                return driver.cycleUntil(() -> subscription.imageBySessionId(sessionId));
            });
            InboundImage inbound = new InboundImage(driver, endpoint, image, role.windowBytes(), output);
            try {
                String uri = OUTBOUND_URI + "|session-id=" + sessionId;
                ExclusivePublication publication = driver.publish(uri, StreamLayout.id(lane), output);
                OutboundPublication outbound = new OutboundPublication(
                        driver,
                        driver.newestSendEndpoint(),
                        publication,
                        role.peer().windowBytes(),
                        output);
                writer.tagged(AeronFrameType.STATUS, role.peer(), sessionId, lane, 0, 0);
                outbound.onStatus(writer.buffer(), 0);
                return new StreamPair(inbound, outbound);
            } catch (RuntimeException e) {
                inbound.close();
                throw e;
            }
        } catch (RuntimeException e) {
            driver.closeSoon(subscription::close);
            throw e;
        }
    }

    /** Sends nothing more, and frees the logs soon. */
    public void close() {
        outbound.close();
        inbound.close();
    }
}
