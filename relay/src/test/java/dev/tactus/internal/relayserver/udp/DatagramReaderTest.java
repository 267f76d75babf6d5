package dev.tactus.internal.relayserver.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tactus.internal.address.UdpSockets;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatagramReaderTest {
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(16);

    @Timeout(20)
    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "::1"})
    void sendersThatTakeTurnsAreToldApartWithoutNewObjects(String loopback) throws IOException {
        assumeTrue(NetworkInterface.getByInetAddress(InetAddress.getByName(loopback)) != null);
        assertThat(DatagramReader.avoidsAllocation()).isTrue();
        try (DatagramChannel socket = UdpSockets.listen(loopback, 0);
                DatagramChannel one = UdpSockets.listen(loopback, 0);
                DatagramChannel other = UdpSockets.listen(loopback, 0)) {
            DatagramReader reader = new DatagramReader(socket);
            assertThat(reader.receive(buffer)).isNull();

            InetSocketAddress first = pass(one, socket, reader, 3);
            assertThat(pass(other, socket, reader, 0)).isEqualTo(other.getLocalAddress());

            assertThat(pass(one, socket, reader, 16)).isSameAs(first).isEqualTo(one.getLocalAddress());
        }
    }

    private InetSocketAddress pass(DatagramChannel from, DatagramChannel to, DatagramReader reader, int length)
            throws IOException {
        from.send(ByteBuffer.allocate(length), to.getLocalAddress());
        InetSocketAddress source = null;
        while (source == null && !Thread.currentThread().isInterrupted()) {
            source = reader.receive(buffer.clear());
        }
        assertThat(buffer.position()).isEqualTo(length);
        return source;
    }
}
