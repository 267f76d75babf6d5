package dev.tactus.internal.aeron;

import dev.tactus.internal.address.SocketPair;
import io.aeron.driver.DataPacketDispatcher;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.media.ImageConnection;
import io.aeron.driver.media.ReceiveChannelEndpoint;
import io.aeron.driver.media.UdpChannel;
import io.aeron.driver.media.UdpTransportPoller;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.SetupFlyweight;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.status.AtomicCounter;

/**
 * Aeron's receive endpoint, on a socket that the event loop reads. Aeron sees only the frames that passed the gate and
 * were given to a {@code feed} method. Of the frames that Aeron wants to send, only the status of open streams goes
 * out.
 */
final class DataEndpoint extends ReceiveChannelEndpoint {
    private final Int2ObjectHashMap<InboundImage> streams = new Int2ObjectHashMap<>();
    private final DataHeaderFlyweight data = new DataHeaderFlyweight();
    private final SetupFlyweight setup = new SetupFlyweight();
    private final DatagramChannel socket;

    DataEndpoint(
            UdpChannel channel,
            DataPacketDispatcher dispatcher,
            AtomicCounter status,
            MediaDriver.Context context,
            DatagramChannel socket) {
        super(channel, dispatcher, status, context);
        this.socket = socket;
    }

    void add(int sessionId, InboundImage stream) {
        streams.put(sessionId, stream);
    }

    void remove(int sessionId) {
        streams.remove(sessionId);
    }

    void feedSetup(UnsafeBuffer datagram, InetSocketAddress source) {
        setup.wrap(datagram);
        onSetupMessage(setup, datagram, SetupFlyweight.HEADER_LENGTH, source, 0);
    }

    void feedData(UnsafeBuffer datagram, int length, InetSocketAddress source) {
        data.wrap(datagram);
        onDataPacket(data, datagram, length, source, 0);
    }

    @Override
    public void openDatagramChannel(AtomicCounter status) {
        sendDatagramChannel = socket;
        receiveDatagramChannel = socket;
    }

    @Override
    public void registerForRead(UdpTransportPoller poller) {}

    @Override
    public int sendTo(ByteBuffer buffer, InetSocketAddress to) {
        int length = buffer.remaining();
        return SocketPair.send(socket, buffer, to) ? length : 0;
    }

    @Override
    public void sendStatusMessage(
            ImageConnection[] to, int sessionId, int streamId, int termId, int termOffset, int window, short flags) {
        InboundImage stream = streams.get(sessionId);
        if (stream != null && flags == 0) {
            stream.onStatusSent(termId, termOffset);
            super.sendStatusMessage(to, sessionId, streamId, termId, termOffset, window, flags);
        }
    }

    @Override
    public void sendSetupElicitingStatusMessage(int transport, InetSocketAddress to, int sessionId, int streamId) {}

    @Override
    public void sendResponseSetup(ImageConnection[] to, int sessionId, int streamId, int responseSessionId) {}
}
