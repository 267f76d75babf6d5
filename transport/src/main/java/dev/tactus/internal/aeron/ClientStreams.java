package dev.tactus.internal.aeron;

import dev.tactus.internal.address.SocketPair;
import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.gate.StreamLayout;
import dev.tactus.internal.platform.Lane;
import io.aeron.ExclusivePublication;
import io.aeron.Subscription;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** The two Aeron streams of a client's channel: a publication to the server, and a subscription to its response. */
public final class ClientStreams {
    private final Lane lane;
    private final InetSocketAddress firstPort;
    private final InetSocketAddress secondPort;
    private final Subscription subscription;
    private final EndpointPair endpoints;
    private final OutboundPublication outbound;
    private @Nullable InboundImage inbound;
    private int cookie;
    private int firstTermId;

    /** The Aeron session id must be unpredictable. */
    public ClientStreams(
            EmbeddedDriver driver, SocketPair sockets, InetSocketAddress server, Lane lane, int sessionId) {
        this.lane = lane;
        firstPort = server;
        secondPort = new InetSocketAddress(server.getAddress(), server.getPort() + 1);
        // Local port 0 makes the driver create new endpoints. Otherwise channels to one server would share them.
        String local = server.getAddress() instanceof Inet6Address ? "[::]:0" : "0.0.0.0:0";
        subscription = driver.subscribe(
                "aeron:udp?control-mode=response|control=" + EndpointPair.format(server, secondPort.getPort())
                        + "|endpoint=" + local + EndpointPair.UNRELIABLE,
                StreamLayout.id(lane),
                sockets.data());
        try {
            ExclusivePublication publication = driver.publish(
                    "aeron:udp?endpoint=" + EndpointPair.format(server, server.getPort()) + "|control=" + local
                            + "|session-id=" + sessionId + "|response-correlation-id=" + subscription.registrationId(),
                    StreamLayout.id(lane),
                    StreamLayout.UP_TERM_BYTES,
                    sockets.control());
            endpoints = new EndpointPair(driver);
            outbound = new OutboundPublication(endpoints, publication, server);
        } catch (RuntimeException e) {
            driver.closeSoon(subscription::close);
            throw e;
        }
    }

    /** The stream to the server. */
    public OutboundPublication outbound() {
        return outbound;
    }

    /** The stream from the server, or null until its setup frame has arrived. */
    public @Nullable InboundImage inbound() {
        return inbound;
    }

    /** Whether the server has answered at all. */
    public boolean hasCookie() {
        return cookie != 0;
    }

    /** Sends whichever frames of the opening are still unanswered. */
    public void sendOpeningFrames() {
        if (!outbound.isConnected()) {
            outbound.sendSetup(cookie);
        }
        if (inbound != null) {
            int window = StreamLayout.window(StreamLayout.downTermBytes(lane));
            endpoints.data.sendTo(
                    endpoints.writer.status(cookie, StreamLayout.id(lane), firstTermId, window), secondPort);
        } else if (hasCookie()) {
            endpoints.data.sendTo(endpoints.writer.setupRequest(cookie, StreamLayout.id(lane)), secondPort);
        }
    }

    /** Takes the first cookie that the server sends. */
    public void onCookie(UnsafeBuffer datagram) {
        if (!hasCookie() && AeronFrameParser.cookie(datagram) != 0) {
            cookie = AeronFrameParser.cookie(datagram);
            endpoints.control.feedCookie(datagram, firstPort);
            sendOpeningFrames();
        }
    }

    /** Accepts the server's stream, and returns false if the setup frame does not match the cookie or the server. */
    public boolean onSetup(UnsafeBuffer setup, InetSocketAddress source) {
        if (!hasCookie()
                || AeronFrameParser.sessionId(setup) != cookie
                || AeronFrameParser.streamId(setup) != StreamLayout.id(lane)
                || !source.equals(secondPort)) {
            return false;
        }
        if (inbound == null) {
            firstTermId = AeronFrameParser.termId(setup);
            inbound = endpoints.accept(subscription, setup, StreamLayout.downTermBytes(lane), source);
        }
        return true;
    }

    /** Closes both streams. */
    public void close() {
        outbound.close();
        if (inbound != null) {
            inbound.close();
        } else {
            endpoints.driver.closeSoon(subscription::close);
        }
    }
}
