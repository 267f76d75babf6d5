package dev.tactus.internal.aeron;

import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.gate.AeronFrameWriter;
import io.aeron.Image;
import io.aeron.Subscription;
import io.aeron.driver.media.NetworkUtil;
import java.net.InetSocketAddress;
import org.agrona.concurrent.UnsafeBuffer;

/** Aeron's two ends of one pair of sockets, which all streams on that pair share. */
final class EndpointPair {
    static final String UNRELIABLE = "|reliable=false|nak-delay=0|rejoin=false";

    final AeronFrameWriter writer = new AeronFrameWriter();
    final EmbeddedDriver driver;
    final DataEndpoint data;
    final ControlEndpoint control;

    /** Takes the endpoints of the subscription and the publication added last. */
    EndpointPair(EmbeddedDriver driver) {
        this.driver = driver;
        data = driver.newestData();
        control = driver.newestControl();
    }

    static String format(InetSocketAddress address, int port) {
        return NetworkUtil.formatAddressAndPort(address.getAddress(), port);
    }

    /** Feeds a setup frame to the driver, which creates the image, and answers the peer with a first status. */
    InboundImage accept(Subscription subscription, UnsafeBuffer setup, int termBytes, InetSocketAddress source) {
        int sessionId = AeronFrameParser.sessionId(setup);
        driver.requireSpace(termBytes);
        Image image = EmbeddedDriver.uninterrupted(() -> {
            data.feedSetup(setup, source);
            return driver.cycleUntil(() -> subscription.imageBySessionId(sessionId));
        });
        driver.settle();
        InboundImage inbound = new InboundImage(this, image, driver.newestWindow(), source);
        data.add(sessionId, inbound);
        inbound.sendStatus(System.nanoTime());
        return inbound;
    }
}
