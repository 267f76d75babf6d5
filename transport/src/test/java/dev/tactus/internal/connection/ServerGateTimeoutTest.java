package dev.tactus.internal.connection;

import static dev.tactus.rig.RawFrameClient.STREAM;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.address.UdpSockets;
import dev.tactus.internal.aeron.EmbeddedDriver;
import dev.tactus.internal.gate.AddressCookies;
import dev.tactus.internal.gate.AeronFrameWriter;
import dev.tactus.internal.gate.SocketRole;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.match.Counter;
import dev.tactus.rig.TestResources;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The gate's timeouts and limits, on virtual time. The test's thread hands it each frame, and the driver is real. */
class ServerGateTimeoutTest implements Receiver {
    @RegisterExtension
    final TestResources resources = new TestResources();

    private final AddressCookies cookies = new AddressCookies(new byte[32]);
    private final AeronFrameWriter writer = new AeronFrameWriter();
    private final Counters counters = new Counters();
    private final List<Channel> accepted = new ArrayList<>();
    private ServerGate gate;
    private DatagramChannel socket;
    private InetSocketAddress source;
    private long nowNs;
    private int closesReported;

    @BeforeEach
    void openGate() throws IOException {
        socket = resources.own(UdpSockets.listen("127.0.0.1", 0));
        source = (InetSocketAddress)
                resources.own(UdpSockets.listen("127.0.0.1", 0)).getLocalAddress();
        EmbeddedDriver driver = new EmbeddedDriver(64);
        resources.own(driver::release);
        gate = new ServerGate(
                driver,
                cookies,
                () -> 1,
                counters,
                (channel, lane, atNs) -> {
                    accepted.add(channel);
                    return this;
                },
                () -> nowNs);
        resources.own(gate::release);
    }

    @Test
    void anUnadmittedChannelExpiresAfterTenSecondsAndAnAdmittedOneNever() {
        Channel admitted = open(1);
        Channel unadmitted = open(2);
        admitted.admit();

        advanceMs(9999);
        assertThat(unadmitted.isOpen()).isTrue();
        advanceMs(1);
        assertThat(unadmitted.isOpen()).isFalse();
        assertThat(closesReported).isOne();

        advanceMs(3_600_000);
        advanceMs(2000);
        assertThat(admitted.isOpen()).isTrue();
    }

    @Test
    void aStallOfTheServerExtendsAnUnadmittedChannelOnce() {
        Channel channel = open(1);

        advanceMs(10_200);
        assertThat(channel.isOpen()).isTrue();
        advanceMs(2200);

        assertThat(channel.isOpen()).isFalse();
        assertThat(shed()).isOne();
    }

    @Test
    void theIdOfAClosedChannelCanBeOpenedAgainAtOnce() {
        open(1).close();

        assertThat(open(1).isOpen()).isTrue();
        assertThat(gate.problem(nowNs)).isEmpty();
    }

    @Test
    void oneAddressHasThirtyTwoPendingConnectionsUntilOneIsAdmitted() {
        for (int session = 1; session <= 32; session++) {
            open(session);
            advanceMs(10);
        }

        echoCookie(33);
        assertThat(accepted).hasSize(32);
        assertThat(shed()).isOne();

        accepted.get(0).admit();
        assertThat(open(33).isOpen()).isTrue();
    }

    @Override
    public void onDatagram(DirectBuffer buffer, int offset, int length, long atNs) {}

    @Override
    public void onClosed(long atNs) {
        closesReported++;
    }

    private Channel open(int session) {
        int before = accepted.size();
        echoCookie(session);
        return accepted.get(before);
    }

    private void echoCookie(int session) {
        int cookie = cookies.issue(source, session, STREAM, nowNs);
        int length = writer.setup(SocketRole.CLIENT, session, Lane.MAIN, cookie, false)
                .remaining();
        gate.onDatagram(socket, writer.buffer(), length, source, nowNs);
        gate.workBetweenTicks(Agent.NEVER);
    }

    private void advanceMs(long timeMs) {
        nowNs += MILLISECONDS.toNanos(timeMs);
        gate.work(nowNs);
    }

    private long shed() {
        return counters.get(Counter.CONNECTIONS_SHED);
    }
}
