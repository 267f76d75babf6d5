package dev.tactus.internal.aeron;

import io.aeron.driver.DataPacketDispatcher;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.media.ReceiveChannelEndpoint;
import io.aeron.driver.media.UdpChannel;
import io.aeron.driver.media.UdpTransportPoller;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.SetupFlyweight;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.status.AtomicCounter;

/**
 * Aeron's receive endpoint for one image. It has no socket: Aeron sees only the frames that it is fed, and
 * those that Aeron wants to send go nowhere.
 */
final class ReceiveEndpoint extends ReceiveChannelEndpoint {
    private final DataHeaderFlyweight data = new DataHeaderFlyweight();

    ReceiveEndpoint(
            UdpChannel channel, DataPacketDispatcher dispatcher, AtomicCounter status, MediaDriver.Context context) {
        super(channel, dispatcher, status, context);
    }

    void feedSetup(UnsafeBuffer frame) {
        onSetupMessage(new SetupFlyweight(frame), frame, SetupFlyweight.HEADER_LENGTH, StreamPair.NO_ADDRESS, 0);
    }

    void feedData(UnsafeBuffer datagram, int length) {
        data.wrap(datagram);
        onDataPacket(data, datagram, length, StreamPair.NO_ADDRESS, 0);
    }

    @Override
    public void openDatagramChannel(AtomicCounter status) {}

    @Override
    public String bindAddressAndPort() {
        return "";
    }

    @Override
    public void registerForRead(UdpTransportPoller poller) {}

    @Override
    public int sendTo(ByteBuffer buffer, InetSocketAddress to) {
        return buffer.remaining();
    }
}
