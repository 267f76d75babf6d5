package dev.tactus.internal.aeron;

import io.aeron.driver.DriverConductorProxy;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.NetworkPublication;
import io.aeron.driver.media.SendChannelEndpoint;
import io.aeron.driver.media.UdpChannel;
import io.aeron.driver.media.UdpTransportPoller;
import io.aeron.protocol.HeaderFlyweight;
import io.aeron.protocol.StatusMessageFlyweight;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.status.AtomicCounter;
import org.jspecify.annotations.Nullable;

/**
 * Aeron's send endpoint for one publication. It has no socket: Aeron sees only the status frames that it is fed, and of
 * the frames that Aeron wants to send, only messages go to the channel.
 */
final class SendEndpoint extends SendChannelEndpoint {
    private final StatusMessageFlyweight status = new StatusMessageFlyweight();
    private final StreamPair.Output output;
    private @Nullable DriverConductorProxy conductor;
    private @Nullable NetworkPublication publication;
    private boolean wasSent;

    SendEndpoint(UdpChannel channel, AtomicCounter status, MediaDriver.Context context, StreamPair.Output output) {
        super(channel, status, context);
        this.output = output;
    }

    /** The driver's side of the publication. */
    NetworkPublication publication() {
        return Objects.requireNonNull(publication);
    }

    /** Whether the system took the last datagram. */
    boolean wasSent() {
        return wasSent;
    }

    void feedStatus(UnsafeBuffer datagram) {
        status.wrap(datagram);
        // That field held the tag, and the driver keeps an entry for every receiver id that it is shown.
        status.receiverId(0);
        onStatusMessage(status, datagram, StatusMessageFlyweight.HEADER_LENGTH, StreamPair.NO_ADDRESS, conductor);
    }

    @Override
    public void openChannel(DriverConductorProxy conductorProxy) {
        conductor = conductorProxy;
        super.openChannel(conductorProxy);
    }

    @Override
    public void openDatagramChannel(AtomicCounter statusIndicator) {}

    @Override
    public String bindAddressAndPort() {
        return "";
    }

    @Override
    public void registerForRead(UdpTransportPoller poller) {}

    @Override
    public void registerForSend(NetworkPublication added) {
        publication = added;
        super.registerForSend(added);
    }

    /** Always reports success, or the driver would send the frame later, stale and in one datagram with the next. */
    @Override
    public int send(ByteBuffer buffer) {
        int length = buffer.remaining();
        int start = buffer.position();
        // A heartbeat has a frame length of 0.
        int frameLength = buffer.order(ByteOrder.LITTLE_ENDIAN).getInt(start);
        boolean isMessage = buffer.getShort(start + HeaderFlyweight.TYPE_FIELD_OFFSET) == HeaderFlyweight.HDR_TYPE_DATA
                && frameLength != 0;
        wasSent = isMessage && output.transmit(buffer.limit(start + frameLength));
        return length;
    }
}
