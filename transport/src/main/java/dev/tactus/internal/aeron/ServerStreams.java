package dev.tactus.internal.aeron;

import dev.tactus.internal.address.SocketPair;
import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.gate.StreamLayout;
import dev.tactus.internal.platform.Lane;
import io.aeron.ExclusivePublication;
import io.aeron.Subscription;
import java.net.InetSocketAddress;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Opens the Aeron streams on a server's two ports. Each client has its own subscription, so that the driver accepts no
 * stream by itself and closing the subscription frees the image.
 */
public final class ServerStreams {
    /** A stream that the gate lets nothing into. It keeps the endpoints alive while there is no client. */
    private static final int ANCHOR_ID = 1;

    private final EmbeddedDriver driver;
    private final SocketPair sockets;
    private final EndpointPair endpoints;
    private final String dataUri;
    private final String controlUri;

    /** The driver closes the sockets when it is released. */
    public ServerStreams(EmbeddedDriver driver, SocketPair sockets) {
        this.driver = driver;
        this.sockets = sockets;
        InetSocketAddress local = (InetSocketAddress) sockets.data().socket().getLocalSocketAddress();
        dataUri = "aeron:udp?endpoint=" + EndpointPair.format(local, local.getPort()) + EndpointPair.UNRELIABLE;
        controlUri = "aeron:udp?control-mode=response|control=" + EndpointPair.format(local, local.getPort() + 1);
        driver.subscribe(dataUri, ANCHOR_ID, sockets.data());
        driver.publish(
                controlUri + "|response-correlation-id=prototype",
                ANCHOR_ID,
                StreamLayout.UP_TERM_BYTES,
                sockets.control());
        endpoints = new EndpointPair(driver);
    }

    /**
     * Throws with the cause unless the logs of one more main channel can be made. Any thread may call it.
     *
     * @throws java.io.UncheckedIOException with a message for the host
     */
    public void requireSpaceForChannel() {
        driver.requireSpace(StreamLayout.UP_TERM_BYTES + StreamLayout.downTermBytes(Lane.MAIN));
    }

    /** Accepts the stream that a client's setup frame offers. */
    public InboundImage accept(UnsafeBuffer setup, InetSocketAddress source) {
        String uri = dataUri + "|session-id=" + AeronFrameParser.sessionId(setup);
        Subscription subscription = driver.subscribe(uri, AeronFrameParser.streamId(setup), sockets.data());
        try {
            return endpoints.accept(subscription, setup, StreamLayout.UP_TERM_BYTES, source);
        } catch (RuntimeException e) {
            driver.closeSoon(subscription::close);
            throw e;
        }
    }

    /** Opens the stream to the client, with the session id and first term from the client's first status frame. */
    public OutboundPublication respond(InboundImage inbound, Lane lane, UnsafeBuffer status, InetSocketAddress target) {
        int sessionId = AeronFrameParser.sessionId(status);
        int termId = AeronFrameParser.termId(status);
        String uri = controlUri + "|response-correlation-id=" + inbound.correlationId() + "|session-id=" + sessionId
                + "|init-term-id=" + termId + "|term-id=" + termId + "|term-offset=0";
        ExclusivePublication publication =
                driver.publish(uri, StreamLayout.id(lane), StreamLayout.downTermBytes(lane), sockets.control());
        // A setup request is how a response publication learns its address. This is the only one that it ever sees.
        endpoints.writer.setupRequest(sessionId, StreamLayout.id(lane));
        endpoints.control.feedStatus(endpoints.writer.buffer(), target);
        OutboundPublication outbound = new OutboundPublication(endpoints, publication, target);
        outbound.onStatus(status);
        return outbound;
    }
}
