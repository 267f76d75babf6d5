package dev.tactus.internal.aeron;

import dev.tactus.internal.address.Sockets;
import dev.tactus.internal.gate.Frames;
import dev.tactus.internal.gate.Streams;
import dev.tactus.internal.platform.Lane;
import io.aeron.ExclusivePublication;
import io.aeron.Subscription;
import java.net.InetSocketAddress;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Opens the streams on a server's two ports. Each client has a subscription of its own, so that the driver takes up no
 * stream by itself and closing the subscription frees the image.
 */
public final class ServerStreams {
    /** A stream that the gate lets nothing into. It keeps the endpoints alive while there is no client. */
    private static final int ANCHOR_ID = 1;

    private final Driver driver;
    private final Sockets sockets;
    private final Endpoints endpoints;
    private final String dataUri;
    private final String controlUri;

    /** The driver closes the sockets when it is released. */
    public ServerStreams(Driver driver, Sockets sockets) {
        this.driver = driver;
        this.sockets = sockets;
        InetSocketAddress local = (InetSocketAddress) sockets.data().socket().getLocalSocketAddress();
        dataUri = "aeron:udp?endpoint=" + Endpoints.format(local, local.getPort()) + Endpoints.UNRELIABLE;
        controlUri = "aeron:udp?control-mode=response|control=" + Endpoints.format(local, local.getPort() + 1);
        driver.subscribe(dataUri, ANCHOR_ID, sockets.data());
        driver.publish(
                controlUri + "|response-correlation-id=prototype", ANCHOR_ID, Streams.UP_TERM_BYTES, sockets.control());
        endpoints = new Endpoints(driver);
    }

    /**
     * Throws with the cause unless the logs of one more main channel can be made. Any thread may call it.
     *
     * @throws java.io.UncheckedIOException with a message for the host
     */
    public void requireRoomForChannel() {
        driver.requireSpace(Streams.UP_TERM_BYTES + Streams.downTermBytes(Lane.MAIN));
    }

    /** Takes up the stream that a client's setup frame offers. */
    public Inbound accept(UnsafeBuffer setup, InetSocketAddress source) {
        String uri = dataUri + "|session-id=" + Frames.sessionId(setup);
        Subscription subscription = driver.subscribe(uri, Frames.streamId(setup), sockets.data());
        try {
            return endpoints.accept(subscription, setup, Streams.UP_TERM_BYTES, source);
        } catch (RuntimeException e) {
            driver.closeSoon(subscription::close);
            throw e;
        }
    }

    /** Opens the stream back, with the session and first term that the client's first status frame names. */
    public Outbound respond(Inbound inbound, Lane lane, UnsafeBuffer status, InetSocketAddress target) {
        int sessionId = Frames.sessionId(status);
        int termId = Frames.termId(status);
        String uri = controlUri + "|response-correlation-id=" + inbound.correlationId() + "|session-id=" + sessionId
                + "|init-term-id=" + termId + "|term-id=" + termId + "|term-offset=0";
        ExclusivePublication publication =
                driver.publish(uri, Streams.id(lane), Streams.downTermBytes(lane), sockets.control());
        // A setup request is how a response publication learns its address. This is the only one that it ever sees.
        endpoints.writer.setupRequest(sessionId, Streams.id(lane));
        endpoints.control.feedStatus(endpoints.writer.buffer(), target);
        Outbound outbound = new Outbound(endpoints, publication, target);
        outbound.onStatus(status);
        return outbound;
    }
}
