package dev.tactus.internal.aeron;

import dev.tactus.internal.address.SocketPair;
import io.aeron.driver.DriverConductorProxy;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.NetworkPublication;
import io.aeron.driver.media.SendChannelEndpoint;
import io.aeron.driver.media.UdpChannel;
import io.aeron.driver.media.UdpTransportPoller;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import io.aeron.protocol.ResponseSetupFlyweight;
import io.aeron.protocol.StatusMessageFlyweight;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.Objects;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.status.AtomicCounter;
import org.jspecify.annotations.Nullable;

/**
 * Aeron's send endpoint, on a socket that the event loop reads. Aeron sees only the frames that passed the gate and
 * were given to a {@code feed} method. Of the frames that Aeron wants to send, only data and heartbeats go out.
 */
final class ControlEndpoint extends SendChannelEndpoint {
    private final StatusMessageFlyweight status = new StatusMessageFlyweight();
    private final ResponseSetupFlyweight cookie = new ResponseSetupFlyweight();
    private final DatagramChannel socket;
    private @Nullable DriverConductorProxy conductor;
    private @Nullable NetworkPublication newest;
    private boolean wasSent;

    ControlEndpoint(UdpChannel channel, AtomicCounter status, MediaDriver.Context context, DatagramChannel socket) {
        super(channel, status, context);
        this.socket = socket;
    }

    /** The driver's side of the publication added last. */
    NetworkPublication newest() {
        return Objects.requireNonNull(newest);
    }

    /** Whether the system took the last datagram. */
    boolean wasSent() {
        return wasSent;
    }

    void feedStatus(UnsafeBuffer datagram, InetSocketAddress source) {
        status.wrap(datagram);
        // The driver keeps an entry for every receiver id that it is shown.
        status.receiverId(0);
        onStatusMessage(status, datagram, StatusMessageFlyweight.HEADER_LENGTH, source, conductor);
    }

    void feedCookie(UnsafeBuffer datagram, InetSocketAddress source) {
        cookie.wrap(datagram);
        onResponseSetup(cookie, datagram, ResponseSetupFlyweight.HEADER_LENGTH, source, conductor);
    }

    boolean sendOwn(ByteBuffer frame, InetSocketAddress to) {
        return SocketPair.send(socket, frame, to);
    }

    @Override
    public void openChannel(DriverConductorProxy conductorProxy) {
        conductor = conductorProxy;
        super.openChannel(conductorProxy);
    }

    @Override
    public void openDatagramChannel(AtomicCounter statusIndicator) {
        sendDatagramChannel = socket;
        receiveDatagramChannel = socket;
    }

    @Override
    public void registerForRead(UdpTransportPoller poller) {}

    @Override
    public void registerForSend(NetworkPublication publication) {
        newest = publication;
        super.registerForSend(publication);
    }

    @Override
    public int send(ByteBuffer buffer) {
        return send(buffer, connectAddress);
    }

    /** Always reports success, or the driver would send the frame later, stale and in one datagram with the next. */
    @Override
    public int send(ByteBuffer buffer, InetSocketAddress to) {
        int length = buffer.remaining();
        int flags = Byte.toUnsignedInt(buffer.get(buffer.position() + HeaderFlyweight.FLAGS_FIELD_OFFSET));
        wasSent = flags == DataHeaderFlyweight.BEGIN_AND_END_FLAGS && sendOwn(buffer, to);
        return length;
    }
}
